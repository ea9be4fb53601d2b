// Digs a hole and lets a box walk into it, through the generated bindings. The map's files come
// through a callback, as they would from an engine's own assets.
//
// Usage: Dig.exe fixtures/farm/maps/farm.tilemap.json
using System;
using System.IO;
using System.Runtime.InteropServices;
using System.Text;
using Tilewright;
using static Tilewright.Native;

static unsafe class Dig
{
    static GCHandle lastFile;

    static byte[] Utf8(string text) => Encoding.UTF8.GetBytes(text + "\0");

    static void Check(TwStatus status)
    {
        if (status != TwStatus.TwOk) throw new InvalidOperationException(Marshal.PtrToStringUTF8((IntPtr)tw_last_error()));
    }

    // An exception must not pass through the library, so a failure returns false.
    static bool ReadFile(void* context, byte* path, byte** bytes, UIntPtr* count)
    {
        try
        {
            byte[] file = File.ReadAllBytes(Marshal.PtrToStringUTF8((IntPtr)path));
            if (lastFile.IsAllocated) lastFile.Free();
            lastFile = GCHandle.Alloc(file, GCHandleType.Pinned);
            *bytes = (byte*)lastFile.AddrOfPinnedObject();
            *count = (UIntPtr)file.Length;
            return true;
        }
        catch (Exception)
        {
            return false;
        }
    }

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    [return: MarshalAs(UnmanagedType.U1)]
    delegate bool ReadFn(void* context, byte* path, byte** bytes, UIntPtr* count);

    static void Main(string[] arguments)
    {
        TwMap map;
        TwLayer solid;
        TwTerrain wall, nothing = default(TwTerrain);
        ReadFn read = ReadFile;
        TwLoadOptions options = tw_default_load_options();
        options.read_file = (void*)Marshal.GetFunctionPointerForDelegate(read);
        fixed (byte* path = Utf8(arguments[0])) Check(tw_map_load(path, &options, &map));
        GC.KeepAlive(read);
        fixed (byte* name = Utf8("solid")) Check(tw_map_find_layer(map, name, &solid));
        fixed (byte* name = Utf8("wall")) Check(tw_map_find_terrain(map, name, &wall));
        Check(tw_layer_fill_rect(solid, new TwRect { width = 40, height = 12 }, nothing, null));
        Check(tw_layer_fill_rect(solid, new TwRect { y = 12, width = 40, height = 12 }, wall, null));

        var box = new TwBox { center = new TwVec2 { x = 22, y = 11.5 }, size = new TwVec2 { x = 1, y = 1 } };
        TwMoveOptions walking = tw_default_move_options();
        TwMoved moved = default(TwMoved);
        for (int tick = 0; tick < 300; tick++)
        {
            if (tick == 60)
            {
                Check(tw_layer_fill_rect(solid, new TwRect { x = 35, y = 12, width = 3, height = 6 }, nothing, null));
                Check(tw_map_set_liquid(map, new TwCell { x = 36, y = 12 }, new TwLiquid { kind = TW_WATER, amount = 255 }));
            }
            Check(tw_map_step_liquid(map, null, null));
            Check(tw_map_commit(map));
            Check(tw_map_move_box(map, box, new TwVec2 { x = 0.08, y = 0.2 }, &walking, &moved, null, UIntPtr.Zero));
            box.center = moved.center;
        }

        ulong hash;
        Check(tw_map_get_hash(map, &hash));
        Console.WriteLine($"ground {moved.ground.cell.x} {moved.ground.cell.y} {moved.wall.is_hit}");
        Console.WriteLine($"hash {hash:x16}");
        Check(tw_map_destroy(map));
    }
}
