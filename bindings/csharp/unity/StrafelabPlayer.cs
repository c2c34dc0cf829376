// Not tried in Unity. Put this on a camera, Strafelab.cs in Assets, and the library in Assets/Plugins.
// It reads the old Input Manager. The level is every MeshCollider, whose mesh must be readable.

using System.Linq;
using Strafelab;
using UnityEngine;

public sealed class StrafelabPlayer : MonoBehaviour
{
    [SerializeField, Tooltip("Exported from the lab, as JSON")] private TextAsset tuning = null;

    private Player player;
    private Command command;
    private float spare;  // Seconds that no tick has covered yet.

    private void Start()
    {
        var settings = new Settings("modern");
        if (tuning != null)
        {
            foreach (string warning in settings.Load(tuning.text, tuning.name)) { Debug.LogWarning(warning); }
        }
        var shapes = FindObjectsByType<MeshCollider>(FindObjectsSortMode.InstanceID)
            .Where(solid => solid.enabled && !solid.isTrigger && solid.sharedMesh != null)
            .Select(solid => Shape.Mesh(
                solid.sharedMesh.vertices.Select(point => Ours(solid.transform.TransformPoint(point))).ToArray(),
                solid.sharedMesh.triangles));
        player = new Player(Ours(transform.position), settings, new World(Axes.YUpLeftHanded, shapes));
        command.Yaw = transform.eulerAngles.y;
        Cursor.lockState = CursorLockMode.Locked;
    }

    private void Update()
    {
        command.Forward = Input.GetAxisRaw("Vertical");
        command.Side = Input.GetAxisRaw("Horizontal");
        command.Yaw += 2 * Input.GetAxisRaw("Mouse X");
        command.Pitch = Mathf.Clamp(command.Pitch - 2 * Input.GetAxisRaw("Mouse Y"), -89, 89);
        Held held = (Input.GetKey(KeyCode.Space) ? Held.Jump : 0) | (Input.GetKey(KeyCode.C) ? Held.Crouch : 0) |
            (Input.GetKey(KeyCode.LeftShift) ? Held.Sprint : 0);
        command.Held |= held;  // A tap counts until a tick has taken it.

        float tick = player.Settings.TickLength;
        bool ticks = (spare += Time.deltaTime) >= tick;
        for (; spare >= tick; spare -= tick) { player.Step(command); }
        if (ticks) { command.Held = Held.None; }

        Eye eye = player.Look(command.Pitch, command.Yaw, spare / tick);
        transform.SetPositionAndRotation(new Vector3(eye.Position.X, eye.Position.Y, eye.Position.Z),
            Quaternion.Euler(command.Pitch, command.Yaw, eye.Roll));
    }

    private void OnDestroy()
    {
        player?.Dispose();
        player?.World.Dispose();
        player?.Settings.Dispose();
    }

    private static Vec3 Ours(Vector3 v) => new Vec3(v.x, v.y, v.z);
}
