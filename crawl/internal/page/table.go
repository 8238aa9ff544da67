package page

func (t *tree) tableOrTemplate() int32 {
	return max(t.innermostHTML[elemTable], t.innermostHTML[elemTemplate])
}

// cellOrTemplate is the innermost place in which a table may nest in another.
func (t *tree) cellOrTemplate() int32 {
	return max(t.innermostHTML[elemTd], t.innermostHTML[elemTh], t.innermostHTML[elemCaption], t.innermostHTML[elemTemplate])
}

// startTablePart closes all that is open within the part's parent, and supplies
// a parent that is missing.
func (t *tree) startTablePart(k kind) {
	table := t.innermostHTML[elemTable]
	if table <= t.innermostHTML[elemTemplate] {
		return
	}
	parent := table
	switch k.element {
	case elemTd, elemTh:
		parent = t.tableChild(t.tableChild(table, elemTbody), elemTr)
	case elemTr:
		parent = t.tableChild(table, elemTbody)
	}
	t.closeFrom(parent + 1)
	if !k.is(neverOpen) {
		t.push(openElement{element: k.element}, k.traits)
	}
}

// tableChild returns the place of the section or row that is open in a table or
// section. If there is none, it opens the implied one.
func (t *tree) tableChild(parent int32, implied element) int32 {
	child := parent + 1
	if int(child) >= len(t.open) || !t.open[child].isSectionOrRow() {
		t.closeFrom(child)
		t.push(openElement{element: implied}, special)
	}
	return child
}

func (e *openElement) isSectionOrRow() bool {
	return e.namespace == inHTML && (e.element == elemTbody || e.element == elemThead || e.element == elemTfoot || e.element == elemTr)
}
