package iterate

import (
	"encoding/binary"
	"fmt"

	"github.com/rondo/rondo/internal/codec"
)

// A coder is a codec and the room that it works in, for one goroutine. Values
// pass through a field, since a pointer to an argument would cost an allocation.
type coder[T any] struct {
	codec.Codec[T]
	value T
	bytes []byte
}

// encode's result is valid until the next call.
func (c *coder[T]) encode(value T) []byte {
	if c.Text {
		return c.Bytes(&value)
	}
	c.value = value
	c.bytes = c.Append(c.bytes[:0], &c.value)
	return c.bytes
}

func (c *coder[T]) decode(bytes []byte) T {
	c.Decode(bytes, &c.value)
	return c.value
}

// describe names a key in a message.
func (c *coder[T]) describe(key []byte) string {
	if c.Text {
		return fmt.Sprintf("key %.80q", key)
	}
	return fmt.Sprintf("key %.80s", fmt.Sprintf("%+v", c.decode(key)))
}

// coderFor keeps the first error in *failure. Each copy of its result is ready for use.
func coderFor[T any](failure *error) coder[T] {
	c, err := codec.For[T]()
	if *failure == nil {
		*failure = err
	}
	return coder[T]{Codec: c}
}

// appendPair joins a key and a value that are not to be sorted.
func appendPair(to, key, value []byte) []byte {
	return append(append(binary.AppendUvarint(to, uint64(len(key))), key...), value...)
}

func cutPair(pair []byte) (key, value []byte) {
	size, at := binary.Uvarint(pair)
	return pair[at:][:size], pair[at:][size:]
}
