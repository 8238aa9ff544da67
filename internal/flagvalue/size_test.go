package flagvalue

import (
	"strconv"
	"testing"
)

func TestSizes(t *testing.T) {
	const refused = -1
	for given, want := range map[string]int64{
		"512MiB": 536_870_912, "512 mib": 536_870_912, "512M": 536_870_912, "512Mi": 536_870_912, "512MB": 512_000_000,
		"1.5g": 1_610_612_736, "010k": 10_240, "2TB": 2e12, "77": 77, "77B": 77,
		"": refused, "MiB": refused, "-1M": refused, "1,5G": refused, "1e3M": refused, "50%": refused, "1.2.3G": refused, "9999999T": refused,
	} {
		got := int64(refused)
		if err := Size(&got).Set(given); got != want || (err != nil) != (want == refused) {
			t.Errorf("%q gave %d and %v, want %d", given, got, err, want)
		}
	}
}

func FuzzSize(f *testing.F) {
	f.Add("1.5 GiB")
	f.Fuzz(func(t *testing.T, given string) {
		var bytes, again int64
		if Size(&bytes).Set(given) != nil {
			return
		}
		if err := Size(&again).Set(strconv.FormatInt(bytes, 10)); err != nil || again != bytes {
			t.Errorf("%q gave %d, which gave %d and %v", given, bytes, again, err)
		}
	})
}
