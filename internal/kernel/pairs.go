package kernel

// Pairs reads some of the lines that text starts with, while they have just two
// ids of up to 16 digits with no leading zero. It returns the bytes read and the
// ids written. It leaves the last lines, and without assembly all, to its caller.
func Pairs(text []byte, delimiter byte, ends []int64) (size, ids int) {
	return pairsWith(best(), text, delimiter, ends)
}
