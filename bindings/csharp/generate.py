#!/usr/bin/env python3
"""Writes the C# binding from the headers in include/crumple/c.

generate.py            rewrites the files under Generated
generate.py --check    fails if they are out of step
generate.py --layout   prints a C program that lists every size, offset and enumerator, as C# spells them
generate.py --symbols  prints the name of every function
"""

import argparse
import html
import re
from pathlib import Path

from c_header import Api, Function, Value, read_api

HERE = Path(__file__).resolve().parent
PRIMITIVES = {
    "void": "void",
    "float": "float",
    "double": "double",
    "uint8_t": "byte",
    "int32_t": "int",
    "uint32_t": "uint",
    "uint64_t": "ulong",
}
KEYWORDS = {"base", "checked", "event", "fixed", "in", "lock", "object", "out", "params", "ref", "string"}


def pascal(name: str) -> str:
    return "".join(word.capitalize() for word in name.split("_"))


def camel(name: str) -> str:
    word = name[0] + pascal(name)[1:]
    return "@" + word if word in KEYWORDS else word


def type_name(name: str) -> str:
    """Types keep their prefix, so that none clashes with an engine's Pose, Bounds or Material."""
    return PRIMITIVES.get(name, name)


def enumerator(enum: str, name: str) -> str:
    return pascal(name)[len(enum) :]


def is_text(value: Value) -> bool:
    return value.type == "char"


def is_output(value: Value) -> bool:
    return value.is_pointer and not value.is_const and value.type != "void"


def parameter(value: Value, in_callback: bool = False) -> str:
    kind, name = type_name(value.type), camel(value.name)
    if is_text(value):
        return f"[MarshalAs(UnmanagedType.LPUTF8Str)] string {name}"
    if value.type == "void":
        return f"IntPtr {name}"
    if value.is_list:
        return f"IntPtr {name}" if in_callback else f"[{'In' if value.is_const else 'Out'}] {kind}[] {name}"
    if value.is_pointer:
        return f"[In] ref {kind} {name}" if value.is_const else f"{'ref' if in_callback else 'out'} {kind} {name}"
    return f"{kind} {name}"


def summary(function: Function, indent: str) -> list[str]:
    text = html.escape(function.comment, quote=False)
    return [f"{indent}/// <summary>{text}</summary>"] if text else []


def types(api: Api) -> list[str]:
    lines = []
    for enum, values in api.enums.items():
        lines += [f"public enum {enum}", "{"]
        lines += [f"    {enumerator(enum, name)} = {value}," for name, value in values.items()] + ["}", ""]
    for struct, fields in api.structs.items():
        lines += ["[StructLayout(LayoutKind.Sequential)]", f"public partial struct {struct}", "{"]
        for value in fields:
            kind = "IntPtr" if value.is_pointer or value.type in api.callbacks else type_name(value.type)
            if value.length:
                lines.append(f"    [MarshalAs(UnmanagedType.ByValArray, SizeConst = {value.length})]")
                kind += "[]"
            lines.append(f"    public {kind} {pascal(value.name)};")
        lines += ["}", ""]
    for name, callback in api.callbacks.items():
        parameters = ", ".join(parameter(value, True) for value in callback.parameters)
        lines += summary(callback, "") + ["[UnmanagedFunctionPointer(CallingConvention.Cdecl)]"]
        lines += [f"public delegate {type_name(callback.result.type)} {name}({parameters});", ""]
    return lines[:-1]


def native(api: Api) -> list[str]:
    lines = ["public static partial class Native", "{", f"    public const int ApiVersion = {api.version};"]
    for function in api.functions:
        result = "IntPtr" if is_text(function.result) else function.result.type
        parameters = ", ".join(parameter(value) for value in function.parameters)
        lines += ["", "    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]"]
        lines += [f"    public static extern {result} {function.name}({parameters});"]
    return lines + ["}"]


def checked_methods(function: Function) -> list[str]:
    """An array carries its own length, and the one output is the result."""
    name = pascal(function.name.removeprefix("crumple_"))
    if is_text(function.result):
        return [f"public static string {name}() => Text(Native.{function.name}());"]
    declared, passed, result = [], [], "void"
    for before, value in zip([None, *function.parameters], function.parameters):
        kind, word = type_name(value.type), camel(value.name)
        if before is not None and before.is_list:
            passed.append(f"{camel(before.name)}?.Length ?? 0")
        elif is_output(value):
            result = kind
            passed.append("out var result")
        else:
            kind = "string" if is_text(value) else "IntPtr" if value.type == "void" else kind
            declared.append(f"{kind}{'[]' if value.is_list else ''} {word}")
            passed.append(f"ref {word}" if value.is_pointer and kind not in ("string", "IntPtr") else word)
    lines = [f"public static {result} {name}({', '.join(declared)})", "{"]
    lines += [f"    Check(Native.{function.name}({', '.join(passed)}));"]
    lines += ["}"] if result == "void" else ["    return result;", "}"]
    if any(value.is_list and not value.is_const for value in function.parameters):
        item = declared[-1].split("[")[0]
        others = "".join(f"{text.split()[-1]}, " for text in declared[:-1])
        lines += ["", f"public static {item}[] {name}({', '.join(declared[:-1])})", "{"]
        lines += [f"    var items = new {item}[{name}({others}null)];", f"    {name}({others}items);"]
        lines += ["    return items;", "}"]
    return lines


def checked(api: Api) -> list[str]:
    lines = ["public static partial class Api", "{"]
    for function in api.functions:
        # Support.cs has this one, which must keep its delegate alive.
        if function.name != "crumple_set_log":
            lines += summary(function, "    ") + [f"    {line}" for line in checked_methods(function)] + [""]
    return lines[:-1] + ["}"]


def source(lines: list[str]) -> str:
    head = "// <auto-generated> by generate.py from include/crumple/c, where each member is described.\n"
    head += "using System;\nusing System.Runtime.InteropServices;\n\nnamespace Crumple\n{\n"
    return head + re.sub(r" +\n", "\n", "".join(f"    {line}\n" for line in lines)) + "}\n"


def layout_program(api: Api) -> str:
    facts = {}
    for struct, fields in api.structs.items():
        facts[struct] = f"sizeof({struct})"
        facts |= {f"{struct}.{pascal(value.name)}": f"offsetof({struct}, {value.name})" for value in fields}
    for enum, values in api.enums.items():
        facts |= {f"{enum}.{enumerator(enum, name)}": name for name in values}
    prints = "".join(f'    printf("{name} %d\\n", (int){value});\n' for name, value in facts.items())
    return f"#include <crumple/crumple.h>\n#include <stddef.h>\n#include <stdio.h>\nint main(void) {{\n{prints}}}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    for option in ("--check", "--layout", "--symbols"):
        parser.add_argument(option, action="store_true")
    options = parser.parse_args()
    api = read_api(HERE.parents[1] / "include/crumple/c")
    if options.layout:
        print(layout_program(api))
    elif options.symbols:
        print("\n".join(function.name for function in api.functions))
    else:
        for name, lines in {"Types.cs": types(api), "Native.cs": native(api), "Api.cs": checked(api)}.items():
            path = HERE / "Generated" / name
            if not options.check:
                path.write_text(source(lines), encoding="utf-8", newline="\n")
            elif not path.exists() or path.read_text(encoding="utf-8") != source(lines):
                raise SystemExit(f"{path} is out of step with the headers; run generate.py")


if __name__ == "__main__":
    main()
