// Arguments that take several types. A caller passes the plain value, which converts by itself.
#nullable enable

using Godot;

namespace ImpactAddon;

/// <summary>A recipe, an effect or a style: its name, or the resource.</summary>
public readonly struct NameOrResource
{
    internal NameOrResource(Variant value) => Value = value;

    /// <summary>The value that Godot gets.</summary>
    public Variant Value { get; }

    /// <summary>By name.</summary>
    public static implicit operator NameOrResource(string name) => new(name);

    /// <summary>By name.</summary>
    public static implicit operator NameOrResource(StringName name) => new(name);

    /// <summary>By resource.</summary>
    public static implicit operator NameOrResource(Resource resource) => new(resource);

    /// <summary>The name, or a description of the resource.</summary>
    public override string ToString() => Value.ToString();
}

/// <summary>A node or a global point. The default is no target.</summary>
public readonly struct ImpactTarget
{
    internal ImpactTarget(Variant value) => Value = value;

    /// <summary>The value that Godot gets.</summary>
    public Variant Value { get; }

    /// <summary>A node, or none.</summary>
    public static implicit operator ImpactTarget(Node? node) => node is null ? default : new(node);

    /// <summary>In 2D.</summary>
    public static implicit operator ImpactTarget(Vector2 point) => new(point);

    /// <summary>In 3D.</summary>
    public static implicit operator ImpactTarget(Vector3 point) => new(point);
}

/// <summary>A Vector2 or a Vector3.</summary>
public readonly struct ImpactVector
{
    internal ImpactVector(Variant value) => Value = value;

    /// <summary>The value that Godot gets.</summary>
    public Variant Value { get; }

    /// <summary>In 2D.</summary>
    public static implicit operator ImpactVector(Vector2 vector) => new(vector);

    /// <summary>In 3D.</summary>
    public static implicit operator ImpactVector(Vector3 vector) => new(vector);
}
