package api

import (
	"fmt"
	"go/types"
	"iter"
	"slices"
	"strings"
)

// A speller writes types without what a program cannot see: the names of parameters, and aliases.
type speller struct {
	// names has the public name of each of the module's types that has one.
	names map[*types.TypeName]*types.TypeName
	// These are what is being described.
	pkg     *types.Package
	subject string
	faults  []string
}

func newSpeller(public []*types.Package) *speller {
	s := &speller{names: map[*types.TypeName]*types.TypeName{}}
	for _, pkg := range public {
		for _, name := range pkg.Scope().Names() {
			o, isType := pkg.Scope().Lookup(name).(*types.TypeName)
			if !isType || !o.Exported() {
				continue
			}
			named, isNamed := types.Unalias(o.Type()).(*types.Named)
			if isNamed && s.names[named.Obj()] == nil && (!o.IsAlias() || isPrivate(named.Obj())) {
				s.names[named.Obj()] = o
			}
		}
	}
	return s
}

func isPrivate(o *types.TypeName) bool {
	return o.Pkg() != nil && (!o.Exported() || isInternal(o.Pkg().Path()))
}

// isOpaque allows the settings that a functional option changes.
func isOpaque(t types.Type) bool {
	fields, isStruct := t.Underlying().(*types.Struct)
	return isStruct && !slices.ContainsFunc(slices.Collect(fields.Fields()), func(f *types.Var) bool { return f.Exported() || f.Embedded() }) &&
		!slices.ContainsFunc(slices.Collect(types.NewMethodSet(types.NewPointer(t)).Methods()), func(m *types.Selection) bool { return m.Obj().Exported() })
}

func dirOf(pkg *types.Package) string { return strings.TrimPrefix(pkg.Path(), module) }

func (s *speller) refuse(what string) {
	s.faults = append(s.faults, fmt.Sprintf("%s: %s shows %s", dirOf(s.pkg), s.subject, what))
}

func (s *speller) spell(t types.Type) string {
	switch t := types.Unalias(t).(type) {
	case *types.Basic:
		if t.Kind() == types.Invalid {
			s.refuse("a type of a package that is not among those outside")
		}
		return types.Typ[t.Kind()].Name()
	case *types.Named:
		return s.name(t.Obj()) + list("[%s]", ", ", t.TypeArgs().Types(), s.spell)
	case *types.TypeParam:
		return fmt.Sprint("$", t.Index())
	case *types.Pointer:
		return "*" + s.spell(t.Elem())
	case *types.Slice:
		return "[]" + s.spell(t.Elem())
	case *types.Array:
		return fmt.Sprintf("[%d]%s", t.Len(), s.spell(t.Elem()))
	case *types.Map:
		return fmt.Sprintf("map[%s]%s", s.spell(t.Key()), s.spell(t.Elem()))
	case *types.Chan:
		return map[types.ChanDir]string{types.SendRecv: "chan ", types.SendOnly: "chan<- ", types.RecvOnly: "<-chan "}[t.Dir()] + s.spell(t.Elem())
	case *types.Signature:
		return "func" + s.typeParameters(t.TypeParams()) + s.signature(t)
	case *types.Struct:
		return "struct{" + list("%s", "; ", t.Fields(), func(f *types.Var) string { return f.Name() + " " + s.spell(f.Type()) }) + "}"
	case *types.Union:
		return list("%s", " | ", t.Terms(), func(term *types.Term) string { return map[bool]string{true: "~"}[term.Tilde()] + s.spell(term.Type()) })
	case *types.Interface:
		if t.Empty() {
			return "any"
		}
		members := list("%s", "; ", t.Methods(), func(m *types.Func) string { return m.Name() + s.signature(m.Signature()) })
		if !t.IsMethodSet() {
			members += list(" %s ", "; ", t.EmbeddedTypes(), s.spell)
		}
		return "interface{" + members + "}"
	}
	s.refuse("the unknown kind of type " + t.String())
	return ""
}

func (s *speller) name(o *types.TypeName) string {
	if public := s.names[o]; public != nil {
		o = public
	} else if isPrivate(o) && o.Pkg() == s.pkg && isOpaque(o.Type()) {
		return "opaque"
	} else if isPrivate(o) {
		s.refuse("the type " + dirOf(o.Pkg()) + "." + o.Name() + ", which has no public name")
	}
	if o.Pkg() == nil || o.Pkg() == s.pkg {
		return o.Name()
	}
	return dirOf(o.Pkg()) + "." + o.Name()
}

func (s *speller) typeParameters(parameters *types.TypeParamList) string {
	return list("[%s]", ", ", parameters.TypeParams(), func(p *types.TypeParam) string { return s.spell(p) + " " + s.spell(p.Constraint()) })
}

func (s *speller) signature(f *types.Signature) string {
	of := func(v *types.Var) string {
		if f.Variadic() && v == f.Params().At(f.Params().Len()-1) {
			return "..." + strings.TrimPrefix(s.spell(v.Type()), "[]")
		}
		return s.spell(v.Type())
	}
	return "(" + list("%s", ", ", f.Params().Variables(), of) + ")" + list(" (%s)", ", ", f.Results().Variables(), of)
}

// list returns "" for no items.
func list[T any](format, separator string, items iter.Seq[T], spell func(T) string) string {
	var words []string
	for item := range items {
		words = append(words, spell(item))
	}
	if words == nil {
		return ""
	}
	return fmt.Sprintf(format, strings.Join(words, separator))
}
