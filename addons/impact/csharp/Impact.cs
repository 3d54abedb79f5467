// Impact's calls for C#. docs/csharp.md has examples.
//
// The .gdignore in this folder hides these files from Godot, so a game without C# never notices them.
// The C# build still finds them.
#nullable enable

global using ImpactAddon;

using System;
using System.Threading.Tasks;
using Godot;
using Godot.Collections;

namespace ImpactAddon;

/// <summary>The Impact autoload, typed. Call Impact from the main thread.</summary>
public static class Impact
{
    // A StringName is costly to make, and a crowd plays often.
    private static readonly StringName s_play = "play";
    private static readonly StringName s_hold = "hold";
    private static Node? s_server;
    private static Action<long>? s_finished;
    private static Action? s_hitStopStarted;
    private static Action? s_hitStopEnded;
    private static Node? s_listenedTo;

    /// <summary>Raised once for each play, with its id, however the play ends.</summary>
    public static event Action<long> Finished
    {
        add { Listen(); s_finished += value; }
        remove => s_finished -= value;
    }

    /// <summary>Raised when a hit-stop begins. Overlapping hit-stops count as one.</summary>
    public static event Action HitStopStarted
    {
        add { Listen(); s_hitStopStarted += value; }
        remove => s_hitStopStarted -= value;
    }

    /// <summary>Raised when the last hit-stop ends.</summary>
    public static event Action HitStopEnded
    {
        add { Listen(); s_hitStopEnded += value; }
        remove => s_hitStopEnded -= value;
    }

    /// <summary>The autoload's node.</summary>
    public static Node Server
    {
        get
        {
            if (!GodotObject.IsInstanceValid(s_server))
            {
                s_server = (Engine.GetMainLoop() as SceneTree)?.Root.GetNodeOrNull("Impact");
            }
            return s_server ?? throw new InvalidOperationException(
                "There is no Impact autoload. Enable Impact in Project Settings > Plugins, "
                + "and call Impact from _Ready() or later.");
        }
    }

    /// <summary>The player's choices.</summary>
    public static ImpactSettings Settings => ImpactSettings.Of(Server.Get("settings").AsGodotObject());

    /// <summary>The project's style: a name or an ImpactStyle.</summary>
    public static NameOrResource Style
    {
        get => new(Server.Get("style"));
        set => Server.Set("style", value.Value);
    }

    /// <summary>What counts as real time.</summary>
    public static ImpactClock Clock
    {
        get => (ImpactClock)Server.Get("clock").AsInt32();
        set => Server.Set("clock", (int)value);
    }

    /// <summary>The game's own speed, without hit-stop and slow motion.</summary>
    public static double GameTimeScale
    {
        get => Server.Get("game_time_scale").AsDouble();
        set => Server.Set("game_time_scale", value);
    }

    /// <summary>The time scale of this frame's delta. Divide delta by this scale to get real time.</summary>
    public static double EffectiveTimeScale => Server.Get("effective_time_scale").AsDouble();

    /// <summary>Plays a recipe. Returns the play's id, or 0 if the play is refused.</summary>
    public static long Play(NameOrResource recipe, ImpactTarget target = default, ImpactOptions? options = null) =>
        Start(s_play, recipe, target, options);

    /// <summary>Like Play, but the recipe stays at its peak until Release.</summary>
    public static long Hold(NameOrResource recipe, ImpactTarget target = default, ImpactOptions? options = null) =>
        Start(s_hold, recipe, target, options);

    /// <summary>Lets a held play run out.</summary>
    public static void Release(long id) => Server.Call("release", id);

    /// <summary>Changes a running play's strength, smoothly.</summary>
    public static void SetStrength(long id, double strength) => Server.Call("set_strength", id, strength);

    /// <summary>Adds trauma, from 0 to 1, to the views that show the target, or to all views.</summary>
    public static long Shake(double trauma = 0.5, ImpactTarget target = default) =>
        Server.Call("shake", trauma, target.Value).AsInt64();

    /// <summary>Freezes the game for this many real seconds.</summary>
    public static long HitStop(double seconds = 0.08) => Server.Call("hit_stop", seconds).AsInt64();

    /// <summary>Eases the game down to this part of its speed and back, over this many real seconds.</summary>
    public static long SlowMotion(double scale, double seconds) =>
        Server.Call("slow_motion", scale, seconds).AsInt64();

    /// <summary>Turns the target a solid colour, which fades. The default is white.</summary>
    public static long Flash(Node target, Color? color = null) =>
        Server.Call("flash", target, color ?? Colors.White).AsInt64();

    /// <summary>Squashes the target, which springs back.</summary>
    public static long Squash(Node target, double strength = 1.0) => Server.Call("squash", target, strength).AsInt64();

    /// <summary>Shows the amount, rounded, over the target.</summary>
    public static long DamageNumber(ImpactTarget target, double amount) =>
        Server.Call("damage_number", target.Value, amount).AsInt64();

    /// <summary>Ends a play at once, or fades the play out over this many real seconds.</summary>
    public static void Stop(long id, double fade = 0.0) => Server.Call("stop", id, fade);

    /// <summary>Ends every play on this node.</summary>
    public static void StopOn(Node target) => Server.Call("stop_on", target);

    /// <summary>Ends every play, and clears all trauma.</summary>
    public static void StopAll() => Server.Call("stop_all");

    /// <summary>Completes when the play ends, or at once for 0 or an ended id.</summary>
    public static Task Wait(long id)
    {
        if (!IsPlaying(id))
        {
            return Task.CompletedTask;
        }
        var ending = new TaskCompletionSource();
        void OnFinished(long ended)
        {
            if (ended == id)
            {
                Finished -= OnFinished;
                ending.SetResult();
            }
        }
        Finished += OnFinished;
        return ending.Task;
    }

    /// <summary>Whether the play is still running.</summary>
    public static bool IsPlaying(long id) => Server.Call("is_playing", id).AsBool();

    /// <summary>Whether a hit-stop holds the game now.</summary>
    public static bool IsHitStopped() => Server.Call("is_hit_stopped").AsBool();

    /// <summary>Whether an ImpactFreeze holds this node now.</summary>
    public static bool IsFrozen(Node node) => Server.Call("is_frozen", node).AsBool();

    /// <summary>Gives a recipe or an effect a name. Null takes the name away.</summary>
    public static void RegisterRecipe(string name, Resource? recipe) =>
        Server.Call("register_recipe", name, recipe is null ? default : Variant.From(recipe));

    /// <summary>The recipe that this name plays, or null with a warning.</summary>
    public static Resource? GetRecipe(string name) => Server.Call("get_recipe", name).AsGodotObject() as Resource;

    /// <summary>The names of all recipes, sorted.</summary>
    public static string[] GetRecipeNames() => Server.Call("get_recipe_names").AsStringArray();

    /// <summary>The style of this name, or null with a warning.</summary>
    public static Resource? FindStyle(string name) => Server.Call("find_style", name).AsGodotObject() as Resource;

    /// <summary>The names of all styles, sorted.</summary>
    public static string[] GetStyleNames() => Server.Call("get_style_names").AsStringArray();

    /// <summary>The value of an effect's property "easing" that is this transition and ease.</summary>
    public static int GetEasing(Tween.TransitionType transition, Tween.EaseType ease) =>
        Server.Call("get_easing", (int)transition, (int)ease).AsInt32();

    /// <summary>Makes Impact's randomness repeat.</summary>
    public static void SetSeed(long seed) => Server.Call("set_seed", seed);

    /// <summary>The counts of live plays, particles and more.</summary>
    public static Dictionary GetStats() => Server.Call("get_stats").AsGodotDictionary();

    /// <summary>What is laid over a node on this frame: "transform", "flash" and "alpha".</summary>
    public static Dictionary GetNodeOverlay(Node node) => Server.Call("get_node_overlay", node).AsGodotDictionary();

    /// <summary>What is laid over a viewport, or the root, on this frame.</summary>
    public static Dictionary GetViewOverlay(Viewport? viewport = null) =>
        Server.Call("get_view_overlay", ((ImpactTarget)viewport).Value).AsGodotDictionary();

    /// <summary>Where a 3D point is drawn on this frame, with the shake and the zoom.</summary>
    public static Vector2 UnprojectPosition(Vector3 point, Viewport? viewport = null) =>
        Server.Call("unproject_position", point, ((ImpactTarget)viewport).Value).AsVector2();

    private static long Start(StringName method, NameOrResource recipe, ImpactTarget target, ImpactOptions? options)
    {
        using Dictionary given = options?.ToDictionary() ?? new Dictionary();
        return Server.Call(method, recipe.Value, target.Value, given).AsInt64();
    }

    // Connects the signals only once a listener comes, so that other games don't pay for them.
    private static void Listen()
    {
        if (s_listenedTo == Server)
        {
            return;
        }
        s_listenedTo = Server;
        Server.Connect("finished", Callable.From((long id) => s_finished?.Invoke(id)));
        Server.Connect("hit_stop_started", Callable.From(() => s_hitStopStarted?.Invoke()));
        Server.Connect("hit_stop_ended", Callable.From(() => s_hitStopEnded?.Invoke()));
    }
}

/// <summary>What counts as real time.</summary>
public enum ImpactClock
{
    /// <summary>The system's clock.</summary>
    Real,

    /// <summary>The engine's unscaled step, so that a run at a fixed frame rate repeats exactly.</summary>
    Frame,
}
