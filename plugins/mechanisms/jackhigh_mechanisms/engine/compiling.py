"""How the engines are compiled and cached. Importing this loads numba."""

# These parts of numba have no types.
# mypy: allow-untyped-calls, allow-untyped-decorators

import ast
import hashlib
import inspect
import pickle
import sys
import uuid
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import compiler, types
from numba.core.caching import FunctionCache
from numba.core.codegen import JITCodeLibrary
from numba.core.registry import cpu_target
from numba.core.serialize import dumps
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import lower_builtin

F = TypeVar("F", bound=Callable[..., object])


def compiled(function: F) -> F:
    """An entry point: cached on disk, and run without the GIL."""
    options: Any = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}
    dispatcher: Any = numba.njit(**options)(function)
    with suppress(RuntimeError):  # No folder can be written, so every start compiles.
        kept: Any = FunctionCache(function)
        stem = Path(kept.cache_path, kept._impl.filename_base)
        kept._cache_file = _CodeFiles(stem, _fingerprint(function.__module__))
        dispatcher._cache = kept
    return cast(F, dispatcher)


def inlined(function: F) -> F:
    """A function for compiled code to call. It counts no references, and Python still runs it.

    `njit` would optimise it and make machine code of it, and do so again within each of its
    callers. This leaves both to the entry point.
    """

    @cache
    def part(*argument_types: Any) -> Any:
        flags: Any = compiler.Flags()
        flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = True
        flags.forceinline, flags.nrt, flags.error_model = True, False, "numpy"
        contexts = cpu_target.typing_context, cpu_target.target_context
        library = _Part(cpu_target.target_context.codegen(), function.__qualname__)
        return compiler.compile_extra(*contexts, function, argument_types, None, flags, {}, library)

    class Call(AbstractTemplate):
        key = function

        def generic(self, args: Any, kws: Any) -> Any:
            parameters = inspect.signature(function)
            return part(*parameters.bind(*args, **kws).args).signature.replace(pysig=parameters)

    @lower_builtin(function, types.VarArg(types.Any))
    def call(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        made = part(*signature.args)
        context.add_linking_libs([made.library])
        return context.call_internal(builder, made.fndesc, signature, args)

    infer_global(function, types.Function(Call))
    return function


class _Part(JITCodeLibrary):
    """Code that is only ever linked into an entry point."""

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


class _CodeFiles:
    """Stands in for numba's cache files, which watch only the file of the function itself.

    Each file begins with a seal over its own bytes and the source that it was made from. So one
    test refuses code that is stale, empty or cut short, and numba then compiles it again.
    """

    def __init__(self, stem: Path, fingerprint: bytes) -> None:
        self._stem, self._fingerprint = stem, fingerprint

    def load(self, key: tuple[Any, ...]) -> Any:
        with suppress(OSError):
            seal, _, code = self._path(key).read_bytes().partition(b"\n")
            if seal == self._seal(code):
                return pickle.loads(code)
        return None

    def save(self, key: tuple[Any, ...], compiled: Any) -> None:
        path, code = self._path(key), dumps(compiled)
        draft = path.with_suffix(f".{uuid.uuid4().hex[:8]}")
        with suppress(OSError):  # A full disk costs only the next start's time.
            try:
                draft.write_bytes(self._seal(code) + b"\n" + code)
                draft.replace(path)
            finally:
                draft.unlink(missing_ok=True)

    def _path(self, key: tuple[Any, ...]) -> Path:
        argument_types, processor, *_ = key
        name = hashlib.sha256(f"{argument_types} {processor}".encode()).hexdigest()[:12]
        return Path(f"{self._stem}.{name}.nbc")

    def _seal(self, code: bytes) -> bytes:
        return hashlib.sha256(self._fingerprint + code).hexdigest().encode()


def _fingerprint(module: str) -> bytes:
    """A hash of a module and of all that it imports, in turn, from its package or from this one."""
    packages = {name.partition(".")[0] for name in (module, __name__)}
    sources, pending = dict[str, str](), [module]
    while pending:
        name = pending.pop()
        if name not in sources and name in sys.modules and name.partition(".")[0] in packages:
            sources[name], imports = _source_and_imports(name)
            pending += imports
    return hashlib.sha256(repr((numba.__version__, sorted(sources.items()))).encode()).digest()


@cache
def _source_and_imports(module: str) -> tuple[str, list[str]]:
    source = Path(inspect.getfile(sys.modules[module])).read_text(encoding="utf-8")
    imports = []
    for node in ast.parse(source).body:
        if isinstance(node, ast.Import):
            imports += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            imports += [f"{node.module}", *(f"{node.module}.{alias.name}" for alias in node.names)]
    return source, imports
