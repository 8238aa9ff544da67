package records

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unsafe"

	"github.com/rondo/rondo/datasets/internal/cells"
	"github.com/rondo/rondo/datasets/internal/rows"
)

// A field is all that a row needs to know of a struct's field, without reflection.
type field struct {
	name   string
	want   cells.Want
	offset uintptr
	set    setter
}

func fieldsOf(t reflect.Type) ([]field, error) {
	if t.Kind() != reflect.Struct {
		return nil, fmt.Errorf("rows are read into a struct, which %v is not", t)
	}
	fields, err := appendFields(nil, t, 0)
	switch {
	case err != nil:
		return nil, fmt.Errorf("rows cannot be read into %v: %w", t, err)
	case len(fields) == 0:
		return nil, fmt.Errorf("rows cannot be read into %v, which has no exported field: start their names with a capital", t)
	case !slices.ContainsFunc(fields, func(f field) bool { return !f.want.Optional && f.want.Number == 0 }) &&
		slices.ContainsFunc(fields, func(f field) bool { return f.want.Optional }):
		return nil, fmt.Errorf("rows cannot be read into %v: to find the header, one named column must not be optional", t)
	}
	return fields, nil
}

func appendFields(fields []field, t reflect.Type, offset uintptr) (_ []field, err error) {
	for f := range t.Fields() {
		tag := f.Tag.Get("column")
		switch {
		case tag == "-":
		case f.Anonymous && f.Type.Kind() == reflect.Struct && tag == "":
			before := len(fields)
			if fields, err = appendFields(fields, f.Type, offset+f.Offset); err == nil && len(fields) == before {
				err = unfit(f)
			}
		case f.IsExported():
			var next field
			next, err = fieldOf(f, tag)
			next.offset += offset
			fields = append(fields, next)
		case tag != "":
			err = fmt.Errorf("the field %s has a column, so its name must start with a capital", f.Name)
		}
		if err != nil {
			return nil, err
		}
	}
	return fields, nil
}

func fieldOf(f reflect.StructField, tag string) (field, error) {
	want := cells.Want{Name: cmp.Or(tag, f.Name), Also: strings.FieldsFunc(f.Tag.Get("also"), func(c rune) bool { return c == '|' })}
	var err error
	if want.Optional, err = strconv.ParseBool(cmp.Or(f.Tag.Get("optional"), "false")); err != nil {
		return field{}, fmt.Errorf("the tag optional of the field %s must be true or false", f.Name)
	}
	if rows.IsInteger([]byte(tag)) {
		if want.Optional || len(want.Also) > 0 {
			return field{}, fmt.Errorf("the field %s has the column %s, but the tags also and optional are for names", f.Name, tag)
		}
		if want.Number, _ = strconv.Atoi(tag); want.Number < 1 || want.Number > rows.MaxColumns {
			return field{}, fmt.Errorf("the field %s has the column %s, but they are counted from 1 to %d", f.Name, tag, rows.MaxColumns)
		}
	}
	var set setter
	if set, want.Kind = setterOf(f.Type); set == nil {
		return field{}, unfit(f)
	}
	return field{f.Name, want, f.Offset, set}, nil
}

func unfit(f reflect.StructField) error {
	return fmt.Errorf("the field %s is a %v: make it a string, []byte, integer, float or bool, or a pointer to one; or give it the tag `column:\"-\"`", f.Name, f.Type)
}

// fill sets the fields of the struct at record, or says why the row is bad.
func fill(record unsafe.Pointer, fields []field, row *cells.Row) error {
	if row.Bad != nil {
		return row.Bad
	}
	for i := range fields {
		f := &fields[i]
		if f.want.Optional && row.Lacks(i) {
			continue
		}
		if err := f.set(unsafe.Add(record, f.offset), &row.Cells[i]); err != nil {
			if errors.Is(err, cells.ErrMissing) {
				err = rows.Fault("make the field "+f.name+" a pointer, which is then nil", "%w", err)
			}
			return row.Blame(i, err)
		}
	}
	return nil
}
