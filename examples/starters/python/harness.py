"""balance-gate starts this in a copy of the repository, and sends it one JSON request a line."""

import json
import os
import random
import sys

# The game's modules are imported from the folder that it runs in.
sys.path[:0] = [os.getcwd(), os.path.join(os.getcwd(), "src")]


def play(scenario, params, seed):
    """Plays one game with no window. `random` is seeded already; pass `seed` to any other generator."""
    # Such as: return {"won": result.won, "turns": result.turns}
    raise NotImplementedError("play() is not written yet")


def duel(a, b, params, seed):
    """Only for an arena."""
    # Such as: return {"winner": "a"}, with "a", "b" or "draw".
    raise NotImplementedError("duel() is not written yet")


def main():
    for line in sys.stdin.buffer:
        request = json.loads(line)
        params, seed = request["params"], request["seed"]
        random.seed(seed)
        if request["op"] == "duel":
            metrics = duel(request["a"], request["b"], params, seed)
        else:
            metrics = play(request["scenario"], params, seed)
        print(json.dumps({"id": request["id"], "metrics": metrics}), flush=True)


if __name__ == "__main__":
    main()
