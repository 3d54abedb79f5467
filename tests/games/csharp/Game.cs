using System;
using System.Linq;
using System.Runtime.CompilerServices;
using System.Threading.Tasks;
using Godot;

// Uses every member of the typed class, as a C# game would. A warning from Impact fails the run.
public partial class Game : Node2D
{
    private readonly Sprite2D _enemy = new() { Texture = new PlaceholderTexture2D { Size = new(40, 40) } };
    private readonly Hero _player = new();

    public override async void _Ready()
    {
        AddChild(_enemy);
        AddChild(_player);
        try
        {
            Impact.Clock = ImpactClock.Frame;
            Check(Impact.Clock == ImpactClock.Frame);
            foreach (var step in new[] { PlayAndWait, EveryOption, Shortcuts, HoldAndSpare, Names, Settings, In3D })
            {
                await step();
                Impact.StopAll();
                await Frames(2);
            }
            GD.Print("CSHARP DONE");
        }
        catch (Exception error)
        {
            GD.PushError(error.ToString());
        }
        GetTree().Quit();
    }

    private static void Check(bool holds, [CallerArgumentExpression("holds")] string what = "") =>
        GD.Print(holds ? "ok " : "ERROR: failed: ", what);

    private async Task Frames(int count)
    {
        for (int frame = 0; frame < count; frame++)
        {
            await ToSignal(GetTree(), SceneTree.SignalName.ProcessFrame);
        }
    }

    private async Task PlayAndWait()
    {
        string heard = "";
        Action<long> onFinished = ended => heard += $"end {ended}";
        Impact.Finished += onFinished;
        Impact.HitStopStarted += () => heard += "stop ";
        Impact.HitStopEnded += () => heard += "go ";
        long id = Impact.Play("heavy_hit", _enemy, new() { Amount = 42 });
        await Frames(2);
        Check(Impact.IsPlaying(id) && Impact.IsHitStopped() && Impact.GetStats()["numbers"].AsInt32() == 1);
        await Impact.Wait(id);
        Check(heard == $"stop go end {id}" && !Impact.IsPlaying(id));
        Impact.Finished -= onFinished;
        Check(Impact.Wait(id).IsCompleted && Impact.Wait(0).IsCompleted);
        Check(Impact.Play("heavy_hit") > id && Impact.Play("explosion", new Vector2(9, 9)) > id);
    }

    private async Task EveryOption()
    {
        var options = new ImpactOptions
        {
            Strength = 1.5, Direction = Vector2.Right, Source = _player, Position = Vector2.One,
            Normal = Vector2.Left, Amount = 7, Text = "Crit", Color = Colors.Cyan, Style = "fire", Device = 0,
            Viewport = GetViewport(), IgnorePause = true, Skip = new[] { "ImpactHitStop" }, Delay = 0.01,
            Pitch = 1.2, From = Vector2.Zero, Key = new Godot.Collections.Array { 12, "jab" },
        };
        Check(options.ToDictionary().Count == typeof(ImpactOptions).GetProperties().Length);
        Check(Impact.Play("heavy_hit", _enemy, options) == Impact.Play("heavy_hit", _enemy, options));
        await Frames(3);
        Check(!Impact.IsHitStopped() && Impact.GetNodeOverlay(_enemy)["flash"].AsColor().A > 0);
    }

    private async Task Shortcuts()
    {
        Impact.SetSeed(1);
        long[] ids =
        {
            Impact.Shake(), Impact.SlowMotion(0.5, 1), Impact.Flash(_enemy, Colors.Red), Impact.Squash(_enemy),
            Impact.DamageNumber(_enemy, 5),
        };
        await Frames(8);
        Check(ids.Distinct().Count() == 5 && Impact.GetViewOverlay()["trauma"].AsDouble() > 0);
        Check(Impact.EffectiveTimeScale < 1 && Impact.GameTimeScale == 1);
        Impact.Stop(ids[1]);
        Impact.StopOn(_enemy);
        Check(!Impact.IsPlaying(ids[1]) && !Impact.IsPlaying(ids[4]) && Impact.HitStop() > 0);
        Impact.GameTimeScale = 2;
        Check(Engine.TimeScale == 2);
        Impact.GameTimeScale = 1;
    }

    private async Task HoldAndSpare()
    {
        long id = Impact.Hold("bullet_time", _player);
        await Frames(20);
        float start = _player.Position.X;
        await Frames(60);
        Check(Impact.EffectiveTimeScale == 0.25 && Mathf.Abs(_player.Position.X - start - 100) < 2);
        Impact.SetStrength(id, 0.5);
        Impact.Release(id);
        await Impact.Wait(id);
        Impact.Play("punch", _enemy, new() { Source = _player });
        await Frames(2);
        Check(Impact.IsFrozen(_player));
    }

    private Task Names()
    {
        Impact.RegisterRecipe("mine", Impact.GetRecipe("land"));
        Check(Impact.GetRecipeNames().Contains("mine") && Impact.Play(Impact.GetRecipe("mine"), _enemy) > 0);
        Impact.RegisterRecipe("mine", null);
        Check(!Impact.GetRecipeNames().Contains("mine") && Impact.GetStyleNames().Contains("ink"));
        Impact.Style = "ink";
        Check(Impact.Style.ToString() == "ink");
        Impact.Style = Impact.FindStyle("neon");
        Check(Impact.Style.Value.AsGodotObject().IsClass("ImpactStyle"));
        Check(Impact.GetEasing(Tween.TransitionType.Bounce, Tween.EaseType.Out) > 4);
        return Task.CompletedTask;
    }

    private async Task Settings()
    {
        var (settings, slider, changes) = (Impact.Settings, new HSlider(), 0);
        AddChild(slider);
        Impact.Settings.Changed += () => changes++;
        settings.Bind(slider, "shake");
        (settings.Shake, settings.Flashes, settings.HitStop, settings.Motion) = (0.5, 0.25, 0.75, 0.125);
        (settings.Rumble, settings.DamageNumbers, settings.FlashGuard) = (0, false, false);
        await Frames(1);
        var saved = settings.ToDict();
        Check(slider.Value == 50 && changes > 0 && settings.Save() == Error.Ok);
        settings.Reset();
        Check(settings.Shake == 1 && settings.DamageNumbers && settings.FlashGuard);
        settings.FromDict(saved);
        Check((settings.Flashes, settings.HitStop, settings.Motion, settings.Rumble) == (0.25, 0.75, 0.125, 0));
        settings.Reset();
    }

    private async Task In3D()
    {
        var camera = new Camera3D();
        AddChild(camera);
        await Frames(1);
        Check(Impact.UnprojectPosition(Vector3.Forward).DistanceTo(camera.UnprojectPosition(Vector3.Forward)) < 1);
        Check(Impact.Play("bullet_hit", Vector3.Forward, new() { Normal = Vector3.Back }) > 0);
    }
}
