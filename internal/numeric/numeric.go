// Package numeric holds the floating-point tools that error bounds rest on.
package numeric

// Unit is the largest relative error of one rounded float64 operation.
const Unit = 0x1p-53

// A Sum adds numbers while keeping what rounding drops. For n terms of one
// sign its relative error is at most Unit + (n Unit)^2, to first order
// (Ogita, Rump and Oishi's Sum2). The zero value is an empty sum.
type Sum struct{ rounded, dropped float64 }

// Add adds x.
func (s *Sum) Add(x float64) {
	rounded := s.rounded + x
	kept := rounded - s.rounded
	s.dropped += (s.rounded - (rounded - kept)) + (x - kept)
	s.rounded = rounded
}

// Value returns the sum so far.
func (s Sum) Value() float64 { return s.rounded + s.dropped }
