using Godot;

public partial class Hero : Node2D
{
    public override void _PhysicsProcess(double delta) => Position += Vector2.Right * (float)(100.0 * delta);
}
