package warcfile

import "fmt"

// A Place is where a record or some damage starts.
type Place struct {
	// Offset is in the file: of the record, or of its gzip member.
	Offset int64
	// Gzipped says that it is a member's.
	Gzipped bool
	// Within is the offset in the unpacked data, or 0 for a member's first record.
	Within int64
}

func (p Place) String() string {
	switch {
	case p.Within == 0:
		return fmt.Sprintf("offset %d", p.Offset)
	case p.Offset == 0:
		return fmt.Sprintf("offset %d in the unpacked data", p.Within)
	}
	return fmt.Sprintf("offset %d in the unpacked data of the gzip member at offset %d", p.Within, p.Offset)
}
