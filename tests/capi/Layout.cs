// Prints what `generate.py --layout` makes a C compiler print.
using System;
using System.Runtime.InteropServices;
using Crumple;

static class Layout
{
    static void Main()
    {
        foreach (var type in typeof(Api).Assembly.GetExportedTypes())
        {
            if (type.IsEnum)
            {
                foreach (var name in Enum.GetNames(type))
                    Console.WriteLine($"{type.Name}.{name} {(int)Enum.Parse(type, name)}");
            }
            else if (type.IsValueType && type != typeof(CrumpleBool))
            {
                Console.WriteLine($"{type.Name} {Marshal.SizeOf(type)}");
                foreach (var field in type.GetFields())
                    Console.WriteLine($"{type.Name}.{field.Name} {Marshal.OffsetOf(type, field.Name)}");
            }
        }
    }
}
