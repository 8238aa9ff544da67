package flagvalue

import (
	"errors"
	"strconv"
	"strings"

	"github.com/spf13/pflag"
)

// Size is a flag for a number of bytes, such as 512MiB or 1.5GB. A lone K, M, G
// or T is binary, as it is for GNU sort.
func Size(bytes *int64) pflag.Value { return &size{bytes: bytes} }

type size struct {
	given string
	bytes *int64
}

func (s *size) String() string { return s.given }
func (s *size) Type() string   { return "size" }

func (s *size) Set(given string) error {
	unit := strings.TrimLeft(strings.TrimSpace(given), "0123456789.")
	number, err := strconv.ParseFloat(strings.TrimSuffix(strings.TrimSpace(given), unit), 64)
	unitBytes := bytesIn(strings.ToLower(strings.TrimSpace(unit)))
	if err != nil || unitBytes == 0 || number*unitBytes >= 1<<62 {
		return errors.New("give a size such as 512MiB or 1.5GB")
	}
	s.given, *s.bytes = given, int64(number*unitBytes)
	return nil
}

func bytesIn(unit string) float64 {
	binary, decimal := 1.0, 1.0
	for _, letter := range []string{"", "k", "m", "g", "t"} {
		switch unit {
		case letter + "b":
			return decimal
		case letter, letter + "i", letter + "ib":
			return binary
		}
		binary, decimal = binary*1024, decimal*1000
	}
	return 0
}
