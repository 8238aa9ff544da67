package rows

// Suspects are the rows that were read, but deserve a warning.
type Suspects struct {
	Rows int64
	Line int64  // of the first
	Name string // what was odd about the first
}

// Suspect counts the current row among the [Suspects] of its [Reader].
func (s *Scanner) Suspect(name []byte) {
	if s.suspects.Rows++; s.suspects.Rows == 1 {
		s.suspects.Line, s.suspects.Name = s.Line, string(name)
	}
}

// noteSuspects adds those of a block, which may finish before an earlier one.
func (q *queue) noteSuspects(b *block) {
	found, all := b.scanner.suspects, &q.suspects
	if found.Rows > 0 && (all.Rows == 0 || b.number < q.suspectBlock) {
		all.Line, all.Name, q.suspectBlock = found.Line, found.Name, b.number
	}
	all.Rows += found.Rows
}
