"""Several services side by side, for `smallprint compare`. `diff` is for one service's versions."""
