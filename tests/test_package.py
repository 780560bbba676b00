"""What `import fuzzyexact` loads."""

import subprocess
import sys

import fuzzyexact


def test_only_numpy_is_loaded_until_a_module_is_asked_for():
    program = (
        "import sys; before = set(sys.modules); import fuzzyexact\n"
        "print(*sorted({m.split('.')[0] for m in set(sys.modules) - before} - sys.stdlib_module_names))\n"
        "print(fuzzyexact.checker.check.__name__)"
    )
    printed = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout
    assert printed == "fuzzyexact numpy\ncheck\n"
    assert not hasattr(fuzzyexact, "chekcer")
