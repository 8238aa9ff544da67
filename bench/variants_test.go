package main

import "testing"

func TestAVariantChangesTheRanksOnlyIfItShould(t *testing.T) {
	usual := rondoRun{ErrorBound: 1e-7}
	for _, otherRanks := range []bool{false, true} {
		v := variant{otherRanks: otherRanks}
		if same, changed := v.check(usual, usual), v.check(rondoRun{ErrorBound: 2e-7}, usual); (same != nil) != otherRanks || (changed == nil) != otherRanks {
			t.Errorf("other ranks are wanted: %v; got %v for the same, and %v for others", otherRanks, same, changed)
		}
	}
}

func TestVariantsAreShownBesideTheDefault(t *testing.T) {
	expectRows(t, variantResults{{"g", []*variant{
		{Name: "a", Runs: []rondoRun{rondoTaking(4, 0)}}, {Name: "b", IsDefault: true}, {Name: "c", Runs: []rondoRun{rondoTaking(6, mib)}},
	}}},
		"| g | b: the default on this processor |  |  |  |  |  |  |",
		"| g | c | 3.00 (3.00-3.00) | 1.50 (1.50-1.50) | 20 | 6.00 (6.00-6.00) | 1.50 | 1 (1-1) |",
	)
}
