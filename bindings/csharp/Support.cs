// The part of the C# binding that is not generated. See docs/c-api.md.
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Crumple
{
    /// <summary>The C functions as they are, for code that wants results rather than exceptions.</summary>
    public static partial class Native
    {
#if (UNITY_IOS || UNITY_WEBGL) && !UNITY_EDITOR
        const string Library = "__Internal";
#else
        const string Library = "crumple_c";
#endif
    }

    /// <summary>The C functions, throwing a CrumpleException for any result but Ok.</summary>
    public static partial class Api
    {
        // Another thread may still be inside a callback that has been replaced, so none is ever let go.
        static readonly List<CrumpleLogCallback> logs = new List<CrumpleLogCallback>();

        static Api()
        {
            Check(Native.crumple_library_info(out var info));
            if (info.ApiVersion != Native.ApiVersion)
                throw new CrumpleException(CrumpleResult.Unsupported,
                    $"the library has version {info.ApiVersion} of the API, and this binding {Native.ApiVersion}");
        }

        public static void SetLog(CrumpleLogCallback callback)
        {
            lock (logs) logs.Add(callback);
            Check(Native.crumple_set_log(callback, IntPtr.Zero));
        }

        /// <summary>A name or a message that Crumple points to.</summary>
        public static string Text(IntPtr utf8) => Marshal.PtrToStringUTF8(utf8);

        static void Check(CrumpleResult result)
        {
            if (result != CrumpleResult.Ok) throw new CrumpleException(result, Text(Native.crumple_last_error()));
        }
    }

    public sealed class CrumpleException : Exception
    {
        public CrumpleException(CrumpleResult result, string message) : base(message) => Result = result;

        public CrumpleResult Result { get; }
    }

    /// <summary>Four bytes, as in C, so that the structs that hold one cross without a copy.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct CrumpleBool
    {
        int value;

        public static implicit operator bool(CrumpleBool flag) => flag.value != 0;
        public static implicit operator CrumpleBool(bool flag) => new CrumpleBool { value = flag ? 1 : 0 };
        public override string ToString() => (value != 0).ToString();
    }

    public partial struct CrumpleVec3
    {
        public CrumpleVec3(float x, float y, float z)
        {
            X = x;
            Y = y;
            Z = z;
        }
    }

    public partial struct CrumpleBytes
    {
        public byte[] ToArray()
        {
            var bytes = new byte[Size];
            if (Size > 0) Marshal.Copy(Data, bytes, 0, Size);
            return bytes;
        }
    }

    /// <summary>Keeps in place what a definition points to. Dispose of it once Crumple needs none of that.</summary>
    public sealed class CrumplePins : IDisposable
    {
        readonly List<GCHandle> handles = new List<GCHandle>();

        public IntPtr Array<T>(T[] items) where T : struct => Keep(items, GCHandleType.Pinned).AddrOfPinnedObject();
        public IntPtr Text(string text) => Array(System.Text.Encoding.UTF8.GetBytes(text + "\0"));

        /// <summary>It must not throw. A world calls it until the world is destroyed.</summary>
        public IntPtr Callback<T>(T callback)
        {
            Keep(callback, GCHandleType.Normal);
            return Marshal.GetFunctionPointerForDelegate(callback);
        }

        public void Dispose()
        {
            foreach (var handle in handles) handle.Free();
            handles.Clear();
        }

        GCHandle Keep(object target, GCHandleType type)
        {
            handles.Add(GCHandle.Alloc(target, type));
            return handles[handles.Count - 1];
        }
    }
}
