"""Reads the plain subset of C in which Crumple's flat API is written. Anything else in a header is an error."""

import re
from dataclasses import dataclass, field
from pathlib import Path


@dataclass
class Value:
    """A field or a parameter."""

    name: str
    type: str
    is_const: bool = False
    is_pointer: bool = False
    is_list: bool = False
    length: int = 0  # of an array inside a struct


@dataclass
class Function:
    name: str
    result: Value
    parameters: list[Value]
    comment: str


@dataclass
class Api:
    version: int = 0
    enums: dict[str, dict[str, int]] = field(default_factory=dict)
    structs: dict[str, list[Value]] = field(default_factory=dict)
    callbacks: dict[str, Function] = field(default_factory=dict)
    functions: list[Function] = field(default_factory=list)


def match(pattern: str, text: str) -> re.Match[str]:
    found = re.fullmatch(pattern, text.strip())
    if found is None:
        raise SystemExit(f"cannot read this declaration: {text.strip()}")
    return found


def read_value(text: str) -> Value:
    const, kind, star, name, brackets, length = match(r"(const )?(\w+)(\*?) (\w+)(\[(\d*)\])?", text).groups()
    return Value(name, kind, bool(const), bool(star), brackets == "[]", int(length or 0))


def read_fields(body: str) -> list[Value]:
    fields = []
    for line in body.split(";")[:-1]:
        first, *others = line.split(",")
        fields.append(read_value(first))
        fields += [read_value(f"{fields[-1].type} {name.strip()}") for name in others]
    return fields


def read_function(result: str, name: str, parameters: str, comment: str) -> Function:
    values = [] if parameters == "void" else [read_value(text) for text in parameters.split(",")]
    return Function(name, read_value(f"{result} result"), values, comment)


def read_enumerators(body: str) -> dict[str, int]:
    values: dict[str, int] = {}
    following = 0
    for text in body.strip().rstrip(",").split(","):
        name, given = match(r"(\w+)(?: = (\d+))?", text).groups()
        values[name] = int(given) if given else following
        following = values[name] + 1
    return values


def read_declaration(api: Api, text: str, comment: str) -> None:
    if text == "typedef int32_t CrumpleBool;":
        return
    if found := re.fullmatch(r"typedef int32_t (\w+);", text):
        api.enums[found[1]] = {}
    elif found := re.fullmatch(r"enum \{(.*)\};", text):
        api.enums[list(api.enums)[-1]] = read_enumerators(found[1])
    elif found := re.fullmatch(r"typedef struct (\w+) \{(.*)\} \1;", text):
        api.structs[found[1]] = read_fields(found[2])
    elif found := re.fullmatch(r"typedef (\w+) \(\*(\w+)\)\((.*)\);", text):
        api.callbacks[found[2]] = read_function(found[1], found[2], found[3], comment)
    else:
        found = match(r"CRUMPLE_API (.+?) (\w+)\((.*)\);", text)
        api.functions.append(read_function(found[1], found[2], found[3], comment))


def read_api(folder: Path) -> Api:
    api = Api()
    for header in sorted(folder.glob("*.h")):
        text, comment = "", ""
        for line in header.read_text(encoding="utf-8").splitlines():
            code, _, remark = line.partition("//")
            if found := re.fullmatch(r"#define CRUMPLE_API_VERSION (\d+)", line):
                api.version = int(found[1])
            if not line or line.startswith("#"):
                comment = ""
                continue
            if not code and not text:
                comment += remark
            text = " ".join(f"{text} {code}".split())
            if text.endswith(";") and text.count("{") == text.count("}"):
                read_declaration(api, text, comment.strip())
                text, comment = "", ""
    return api
