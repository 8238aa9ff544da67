package main

import (
	"bufio"
	"io"
	"math"
	"math/bits"
	"math/rand/v2"
)

const (
	mostLineWords = 23
	emptyShare    = 0.08 // of lines
	stockShare    = 0.05 // of lines, which recur as headings and boilerplate do

	// Each letter is here about as often as in English, which skews the prefixes.
	letters = "eeeeeeeeeeeetttttttttaaaaaaaaoooooooiiiiiiinnnnnnnsssssshhhhhhrrrrrrddddllllcccuuummwwffggyyppbvkjxqz"
)

// writeProse writes lines of made-up words with the statistics of natural text,
// until there are at least size bytes. Each line and each word follows from its
// number, so that no vocabulary has to be held by the process that measures.
func writeProse(w io.Writer, size int64, seed uint64) error {
	out := bufio.NewWriterSize(w, 1<<16)
	kinds, a := rand.New(rand.NewPCG(seed, 0)), author{newDice(), newDice()}
	for size > 0 {
		line := out.AvailableBuffer()
		switch kind := kinds.Float64(); {
		case kind < emptyShare:
		case kind < emptyShare+stockShare:
			line = a.appendLine(line, zipfRank(kinds))
		default:
			line = a.appendLine(line, kinds.Uint64())
		}
		n, err := out.Write(append(line, '\n'))
		if err != nil {
			return err
		}
		size -= int64(n)
	}
	return out.Flush()
}

// zipfRank draws a rank r from 1 up. Its chance falls as 1/r over the core words
// and as r^-1.5 beyond them without end, so new words never stop coming.
func zipfRank(r *rand.Rand) uint64 {
	const coreWords = 1e4
	const coreMass, tailMass = 4 * math.Ln10, 2 // the areas under the two curves
	mass := r.Float64() * (coreMass + tailMass)
	if mass < coreMass {
		return uint64(math.Exp(mass))
	}
	beyond := 1 - r.Float64()
	return uint64(min(coreWords/(beyond*beyond), 1<<62))
}

type author struct{ wording, spelling dice }

func (a author) appendLine(text []byte, number uint64) []byte {
	r := a.wording.of(number, 1)
	text = a.appendWord(text, zipfRank(r))
	for range r.IntN(mostLineWords) {
		text = a.appendWord(append(text, ' '), zipfRank(r))
	}
	return text
}

// appendWord makes rare words longer, and gives some of them a capital, an
// accent or punctuation.
func (a author) appendWord(text []byte, rank uint64) []byte {
	r, rarity, start := a.spelling.of(rank, 2), bits.Len64(rank), len(text)
	for range 2 + rarity/5 + r.IntN(1+rarity/2) {
		text = append(text, letters[r.IntN(len(letters))])
	}
	if rank < 100 {
		return text
	}
	switch percent := r.IntN(100); {
	case percent < 20:
		text[start] -= 'a' - 'A'
	case percent < 35:
		text = append(text, ",."[percent%2])
	case percent < 37:
		text = append(text, "é"...)
	}
	return text
}

// dice can be started over without allocating.
type dice struct {
	state *rand.PCG
	rolls *rand.Rand
}

func newDice() dice {
	state := new(rand.PCG)
	return dice{state, rand.New(state)}
}

// of gives the same rolls whenever it is given the same number and purpose.
func (d dice) of(number, purpose uint64) *rand.Rand {
	d.state.Seed(purpose, number)
	return d.rolls
}
