"""Runs other libraries beside Bondline, to compare accuracy, Shapley values and speed."""

import os

# Every library gets one thread. They read these when they load, so this comes first.
for _name in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "NUMBA_NUM_THREADS"):
    os.environ[_name] = "1"
