// balance-gate starts this in a copy of the repository, and sends it one JSON request a line.
package main

import (
	"encoding/json"
	"errors"
	"io"
	"log"
	"math/rand"
	"os"
)

type request struct {
	ID       int
	Op       string
	Scenario string
	A, B     string
	Params   map[string]any
	Seed     int64
}

type metrics map[string]any

// play plays one game with no window. All its chance must come from dice,
// and none from the global generator or the order of a map.
func play(r request, dice *rand.Rand) (metrics, error) {
	// Such as: return metrics{"won": result.Won, "turns": result.Turns}, nil
	return nil, errors.New("play() is not written yet")
}

// duel is only for an arena. r.A meets r.B.
func duel(r request, dice *rand.Rand) (metrics, error) {
	// Such as: return metrics{"winner": "a"}, nil, with "a", "b" or "draw".
	return nil, errors.New("duel() is not written yet")
}

func main() {
	in, out := json.NewDecoder(os.Stdin), json.NewEncoder(os.Stdout)
	for {
		var r request
		if err := in.Decode(&r); err == io.EOF {
			return
		} else if err != nil {
			log.Fatal(err)
		}
		run := play
		if r.Op == "duel" {
			run = duel
		}
		result, err := run(r, rand.New(rand.NewSource(r.Seed)))
		reply := map[string]any{"id": r.ID, "metrics": result}
		if err != nil {
			reply = map[string]any{"id": r.ID, "error": err.Error()}
		}
		if err := out.Encode(reply); err != nil {
			log.Fatal(err)
		}
	}
}
