package process

import (
	"errors"
	"testing"
	"time"
)

func TestAProgramIsEndedAtItsCap(t *testing.T) {
	for limit, want := range map[Cap]error{{time.Millisecond, 1 << 40}: ErrOverTime, {time.Minute, 1}: ErrOverMemory} {
		if _, err := limit.Run(t.Context(), nil, "sleep", "30"); !errors.Is(err, want) {
			t.Errorf("%+v: got %v, want %v", limit, err, want)
		}
	}
	if got, err := (Cap{time.Minute, 1 << 40}).Run(t.Context(), nil, "echo", "done"); err != nil || got.Stdout != "done\n" {
		t.Errorf("within the cap: got %q (%v)", got.Stdout, err)
	}
}
