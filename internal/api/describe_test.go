package api

import (
	"fmt"
	"go/types"
	"slices"
	"strings"
)

// A description has a line for each thing that a program can rely on.
type description struct {
	*speller
	lines []string
}

// describe also returns what must not be in an API at all.
func describe(public []*types.Package) (lines, faults []string) {
	d := description{speller: newSpeller(public)}
	for _, d.pkg = range public {
		for _, name := range d.pkg.Scope().Names() {
			if object := d.pkg.Scope().Lookup(name); object.Exported() {
				d.subject = name
				d.object(object)
			}
		}
	}
	slices.Sort(d.lines)
	return d.lines, d.faults
}

func (d *description) add(format string, args ...any) {
	d.lines = append(d.lines, dirOf(d.pkg)+": "+d.subject+fmt.Sprintf(format, args...))
}

func (d *description) object(object types.Object) {
	switch o := object.(type) {
	case *types.Const:
		d.add(" const %s = %s", d.spell(o.Type()), o.Val().ExactString())
	case *types.Var:
		d.add(" var %s", d.spell(o.Type()))
	case *types.Func:
		d.add(" %s", d.spell(o.Type()))
	case *types.TypeName:
		if named, is := types.Unalias(o.Type()).(*types.Named); is && d.names[named.Obj()] == o {
			d.named(named)
		} else {
			d.add(" type%s = %s", d.typeParameters(o.Type().(*types.Alias).TypeParams()), d.spell(o.Type()))
		}
	}
}

func (d *description) named(t *types.Named) {
	head := " type" + d.typeParameters(t.TypeParams())
	switch under := t.Underlying().(type) {
	case *types.Struct:
		d.add("%s struct", head)
		d.fields(t, under, map[*types.Struct]bool{})
		if !d.methods(t) && types.Comparable(t) {
			d.add(" comparable")
		}
	case *types.Interface:
		// Users may implement any other, so a new method changes its line.
		if !slices.ContainsFunc(slices.Collect(under.Methods()), func(m *types.Func) bool { return !m.Exported() }) {
			d.add("%s %s", head, d.spell(under))
			return
		}
		d.add("%s sealed interface", head)
		d.methods(t)
	default:
		d.add("%s %s", head, d.spell(under))
		d.methods(t)
	}
}

// fields includes those that are promoted from an embedded type that has no public name.
func (d *description) fields(outer types.Type, s *types.Struct, seen map[*types.Struct]bool) {
	seen[s] = true
	for i, field := range slices.Collect(s.Fields()) {
		if found, _, _ := types.LookupFieldOrMethod(outer, true, nil, field.Name()); field.Exported() && found == field {
			kind := map[bool]string{false: "field", true: "embedded"}[field.Embedded()]
			d.add(".%s %s %s", field.Name(), kind, strings.TrimSpace(d.spell(field.Type())+" "+s.Tag(i)))
		}
		if !field.Embedded() || field.Exported() {
			continue
		}
		inner := field.Type().Underlying()
		if pointer, is := inner.(*types.Pointer); is {
			inner = pointer.Elem().Underlying()
		}
		if s, is := inner.(*types.Struct); is && !seen[s] {
			d.fields(outer, s, seen)
		} else if inner == types.Typ[types.Invalid] {
			d.spell(inner)
		}
	}
}

// methods includes promoted ones.
func (d *description) methods(t *types.Named) (anyNeedsPointer bool) {
	ofValue, all := types.NewMethodSet(t), types.NewMethodSet(types.NewPointer(t))
	if types.IsInterface(t) {
		all = ofValue
	}
	for selection := range all.Methods() {
		if m := selection.Obj(); m.Exported() && ofValue.Lookup(nil, m.Name()) != nil {
			d.add(".%s method%s", m.Name(), d.signature(m.Type().(*types.Signature)))
		} else if m.Exported() {
			d.add(".%s pointer method%s", m.Name(), d.signature(m.Type().(*types.Signature)))
			anyNeedsPointer = true
		}
	}
	return anyNeedsPointer
}
