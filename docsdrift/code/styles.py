"""The styles in which a library respells the name of a field, such as serde's `rename_all`."""


def styled(name: str, in_snake_case: str, style: str) -> str:
    """A name in one of the eight styles of `rename_all`. With any other style, the name itself."""
    in_pascal_case = "".join(part[:1].upper() + part[1:] for part in in_snake_case.split("_"))
    spellings = {
        "lowercase": name.lower(),
        "UPPERCASE": name.upper(),
        "PascalCase": in_pascal_case,
        "camelCase": in_pascal_case[:1].lower() + in_pascal_case[1:],
        "snake_case": in_snake_case,
        "SCREAMING_SNAKE_CASE": in_snake_case.upper(),
        "kebab-case": in_snake_case.replace("_", "-"),
        "SCREAMING-KEBAB-CASE": in_snake_case.upper().replace("_", "-"),
    }
    return spellings.get(style, name)
