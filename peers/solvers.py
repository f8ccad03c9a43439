from typing import Any

SOLVERS: dict[str, Any] = {}
