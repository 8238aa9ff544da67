package master

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"
)

func TestFaultScripts(t *testing.T) {
	// A letter is a worker that fails, and the last must end the job.
	for name, script := range map[string]string{
		"a worker fails four times":             "a a a a",
		"each has its own count":                "a b a b a b b",
		"progress alone forgives nothing":       "a further a further a further a",
		"nor does time alone":                   "a hour a hour a hour a",
		"both do":                               "a a a hour further a a a a",
		"but not a recent strike":               "a a hour a further a",
		"a task takes down each new machine":    "a b c d e f g h i j k l m",
		"progress starts that count again":      "a b c d e f g h i j k l further n o p q r s t u v w x y z",
		"a new history keeps a worker's count":  "a a a anew a",
		"a new history keeps the overall count": "a b c d e f anew g h i j k l m",
	} {
		f, now, steps := Faults{Peak: 2}, time.Unix(0, 0), strings.Fields(script)
		for i, step := range steps {
			switch step {
			case "further":
				f.gotFurther(now)
			case "hour":
				now = now.Add(time.Hour)
			case "anew":
				payload, err := json.Marshal(f)
				if f = (Faults{}); err != nil || json.Unmarshal(payload, &f) != nil {
					t.Fatalf("%s: cannot carry %s over", name, payload)
				}
			default:
				if gaveUp := f.strike(step, now); gaveUp != (i == len(steps)-1) {
					t.Errorf("%s: after %q, giving up is %v", name, steps[:i+1], gaveUp)
				}
			}
		}
	}
}

func TestRetriesAreBoundedWhoeverFails(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		f, now, names := Faults{Peak: rapid.IntRange(1, 5).Draw(t, "peak")}, time.Unix(0, 0), rapid.IntRange(1, 1000).Draw(t, "names")
		failures := 1
		for ; !f.strike(fmt.Sprint(rapid.IntRange(1, names).Draw(t, "worker")), now); failures++ {
			if now = now.Add(time.Duration(rapid.IntRange(0, 60).Draw(t, "minutes")) * time.Minute); failures > 4*f.Peak+4 {
				t.Fatalf("still going after %d failures", failures)
			}
		}
		if failures < 4 {
			t.Fatalf("gave up after %d failures", failures)
		}
	})
}
