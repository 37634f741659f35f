"""Prints a line of JSON for each source that the module tokenize reads without error.

The sources are the arguments, and then the files of the standard library.
"""

import io
import json
import pathlib
import sys
import sysconfig
import tokenize
from collections.abc import Iterator


def sources() -> Iterator[tuple[str, bytes]]:
    for text in sys.argv[1:]:
        yield repr(text), text.encode()
    for path in sorted(pathlib.Path(sysconfig.get_path("stdlib")).rglob("*.py")):
        if "site-packages" not in path.parts:
            yield str(path), path.read_bytes()


if sys.version_info[:2] != (3, 11):
    sys.exit("the lexer follows Python 3.11; later versions split f-strings")

for name, data in sources():
    try:
        encoding, *tokens = tokenize.tokenize(io.BytesIO(data).readline)
        source = data.decode(encoding.string)
    except (SyntaxError, UnicodeError, tokenize.TokenError):
        tokens = []
    if not tokens or any(t.type == tokenize.ERRORTOKEN for t in tokens):
        print(json.dumps({"Name": name}))
        continue
    # The end of a file that lacks its last line break is on a line that does not exist.
    listed = [f"{tokenize.tok_name[t.type]} {t.start[0] if t.string else 0} {t.string}" for t in tokens]
    print(json.dumps({"Name": name, "Source": source, "Tokens": listed}))
