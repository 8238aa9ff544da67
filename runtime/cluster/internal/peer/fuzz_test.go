package peer

import (
	"bytes"
	"encoding/binary"
	"strings"
	"testing"

	"github.com/apache/arrow/go/v15/arrow/flight"
	"google.golang.org/protobuf/proto"
)

// FuzzRowsOf holds the parser to protobuf's own.
func FuzzRowsOf(f *testing.F) {
	for _, seed := range []*flight.FlightData{
		{DataHeader: []byte("schema")},
		{AppMetadata: []byte{3}, DataBody: []byte("abc\x00\x00\x00\x00\x00")},
		{AppMetadata: []byte{9}, DataBody: []byte("too few.")},
		{AppMetadata: []byte{0x80}},
		{DataBody: []byte("no count")},
	} {
		message, err := proto.Marshal(seed)
		must(f, err)
		f.Add(message)
		f.Add(message[:len(message)-1])
	}
	f.Fuzz(func(t *testing.T, message []byte) {
		got, err := rowsOf(message)
		var want flight.FlightData
		if err != nil || proto.Unmarshal(message, &want) != nil {
			return
		}
		rows, _ := binary.Uvarint(want.AppMetadata)
		if uint64(len(got)) != rows || !bytes.HasPrefix(want.DataBody, got) || len(want.DataBody)-len(got) >= 8 {
			t.Errorf("got %q from %v", got, &want)
		}
	})
}

func FuzzSplitAddress(f *testing.F) {
	for _, seed := range []string{"", "host", "host:80", ":80", "::1", "[::1]", "[::1]:80", "[fe80::1%eth0]:1", "a:b:c", "a]b"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, address string) {
		host, port, err := splitAddress(address)
		if err != nil {
			return
		}
		if again, samePort, err := splitAddress(joinAddress(host, port)); again != host || samePort != port || err != nil || !strings.Contains(address, host) {
			t.Errorf("%q is %q and %d, and then %q and %d (%v)", address, host, port, again, samePort, err)
		}
	})
}
