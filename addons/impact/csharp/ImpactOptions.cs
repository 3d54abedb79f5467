#nullable enable

using Godot;
using Godot.Collections;

namespace ImpactAddon;

/// <summary>The options of a play. An option that is null is left out.</summary>
public sealed class ImpactOptions
{
    /// <summary>Scales size, never duration. The default is 1.</summary>
    public double? Strength { get; set; }

    /// <summary>The way the blow travels.</summary>
    public ImpactVector? Direction { get; set; }

    /// <summary>A node or point that gives the direction otherwise.</summary>
    public ImpactTarget? Source { get; set; }

    /// <summary>The global contact point.</summary>
    public ImpactVector? Position { get; set; }

    /// <summary>The normal of the surface that was hit.</summary>
    public ImpactVector? Normal { get; set; }

    /// <summary>A number to show, rounded.</summary>
    public double? Amount { get; set; }

    /// <summary>Words to show instead of the amount.</summary>
    public string? Text { get; set; }

    /// <summary>The main colour of shapes, sparks, rings and numbers.</summary>
    public Color? Color { get; set; }

    /// <summary>A style or material, such as "fire".</summary>
    public NameOrResource? Style { get; set; }

    /// <summary>The gamepad to rumble.</summary>
    public int? Device { get; set; }

    /// <summary>The only view that camera and screen effects reach.</summary>
    public Viewport? Viewport { get; set; }

    /// <summary>Whether the play runs through a pause.</summary>
    public bool? IgnorePause { get; set; }

    /// <summary>Effect classes to leave out, such as "ImpactHitStop".</summary>
    public string[]? Skip { get; set; }

    /// <summary>The seconds before the play starts.</summary>
    public double? Delay { get; set; }

    /// <summary>A factor on the pitch of the sounds.</summary>
    public double? Pitch { get; set; }

    /// <summary>The node or global point that an entrance comes from.</summary>
    public ImpactTarget? From { get; set; }

    /// <summary>Names the hit, so that a rollback game plays the hit once.</summary>
    public Variant? Key { get; set; }

    /// <summary>The options as GDScript takes them, such as for an ImpactPlayer's "play_with".</summary>
    public Dictionary ToDictionary()
    {
        var options = new Dictionary();
        if (Strength is { } strength) options["strength"] = strength;
        if (Direction is { } direction) options["direction"] = direction.Value;
        if (Source is { } source) options["source"] = source.Value;
        if (Position is { } position) options["position"] = position.Value;
        if (Normal is { } normal) options["normal"] = normal.Value;
        if (Amount is { } amount) options["amount"] = amount;
        if (Text is { } text) options["text"] = text;
        if (Color is { } color) options["color"] = color;
        if (Style is { } style) options["style"] = style.Value;
        if (Device is { } device) options["device"] = device;
        if (Viewport is { } viewport) options["viewport"] = viewport;
        if (IgnorePause is { } ignorePause) options["ignore_pause"] = ignorePause;
        if (Skip is { } skip) options["skip"] = skip;
        if (Delay is { } delay) options["delay"] = delay;
        if (Pitch is { } pitch) options["pitch"] = pitch;
        if (From is { } start) options["from"] = start.Value;
        if (Key is { } key) options["key"] = key;
        return options;
    }
}
