// Package seam lets one of Rondo's public packages offer another something that
// users cannot reach, and that so may change in any release.
//
// An exported type embeds a [Hidden] by an unexported alias. That adds nothing
// to its API, and only this module can import [Of] to get at the value.
package seam

// Hidden holds a value. Where that only serves for its methods, the zero value will do.
type Hidden[T any] struct{ value T }

func (h Hidden[T]) hidden() T { return h.value }

// A Holder is a [Hidden], or embeds one.
type Holder[T any] interface{ hidden() T }

// Hide wraps a value.
func Hide[T any](value T) Hidden[T] { return Hidden[T]{value} }

// Of unwraps one.
func Of[T any](holder Holder[T]) T { return holder.hidden() }

// Sealed is embedded in an interface that users may call but not implement, so
// that it can gain methods. An implementation embeds [Seal].
type Sealed interface{ sealed() }

// Seal implements [Sealed].
type Seal struct{}

func (Seal) sealed() {}
