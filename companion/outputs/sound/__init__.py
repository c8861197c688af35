"""Speech, effects and music. They are made and played away from the table's loop.

`samples`, `synthesiser` and `decoding` need numpy, which takes seconds to load on a Pi. The player's modules import
them where they are used, so that the first prompt does not wait.
"""

import os

# numpy would start a spinning thread for each core, for algebra that nothing here does.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
