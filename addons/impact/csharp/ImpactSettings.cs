#nullable enable

using System;
using Godot;
using Godot.Collections;

namespace ImpactAddon;

/// <summary>What the player has chosen. A change applies at once, and is saved.</summary>
public sealed class ImpactSettings
{
    private static ImpactSettings? s_latest;
    private readonly GodotObject _settings;

    private ImpactSettings(GodotObject settings)
    {
        _settings = settings;
        settings.Connect("changed", Callable.From(() => Changed?.Invoke()));
    }

    /// <summary>Raised after any setting has changed.</summary>
    public event Action? Changed;

    /// <summary>Scales camera shake, from 0, off, to 1.</summary>
    public double Shake
    {
        get => _settings.Get("shake").AsDouble();
        set => _settings.Set("shake", value);
    }

    /// <summary>Scales flashes and vignettes, from 0, off, to 1.</summary>
    public double Flashes
    {
        get => _settings.Get("flashes").AsDouble();
        set => _settings.Set("flashes", value);
    }

    /// <summary>Scales hit-stop, freeze and slow motion, from 0, off, to 1.</summary>
    public double HitStop
    {
        get => _settings.Get("hit_stop").AsDouble();
        set => _settings.Set("hit_stop", value);
    }

    /// <summary>Scales zoom, squash, recoil and the like, from 0, off, to 1.</summary>
    public double Motion
    {
        get => _settings.Get("motion").AsDouble();
        set => _settings.Set("motion", value);
    }

    /// <summary>Scales gamepad rumble, from 0, off, to 1.</summary>
    public double Rumble
    {
        get => _settings.Get("rumble").AsDouble();
        set => _settings.Set("rumble", value);
    }

    /// <summary>Whether numbers and words are shown.</summary>
    public bool DamageNumbers
    {
        get => _settings.Get("damage_numbers").AsBool();
        set => _settings.Set("damage_numbers", value);
    }

    /// <summary>Whether rapid large flashes are softened.</summary>
    public bool FlashGuard
    {
        get => _settings.Get("flash_guard").AsBool();
        set => _settings.Set("flash_guard", value);
    }

    /// <summary>Keeps a Range or a toggle button in step with a setting, named as in GDScript: "hit_stop".</summary>
    public void Bind(Control control, string name) => _settings.Call("bind", control, name);

    /// <summary>The settings by name, for the game's own save file.</summary>
    public Dictionary ToDict() => _settings.Call("to_dict").AsGodotDictionary();

    /// <summary>Takes the settings that the dictionary has.</summary>
    public void FromDict(Dictionary values) => _settings.Call("from_dict", values);

    /// <summary>Goes back to the defaults.</summary>
    public void Reset() => _settings.Call("reset");

    /// <summary>Saves now.</summary>
    public Error Save() => (Error)_settings.Call("save").AsInt64();

    internal static ImpactSettings Of(GodotObject settings) =>
        s_latest?._settings == settings ? s_latest : s_latest = new ImpactSettings(settings);
}
