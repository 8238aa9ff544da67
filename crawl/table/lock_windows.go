package table

import (
	"io"
	"os"
)

// lockForReading only opens the file, since Pebble locks it by sharing it with no one.
func lockForReading(path string) (io.Closer, error) { return os.Open(path) }
