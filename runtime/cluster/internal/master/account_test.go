package master

import (
	"reflect"
	"testing"
)

func TestAnAccountSumsEachWorkersAttempts(t *testing.T) {
	var got Account
	if got.add("a", Usage{}); got.Workers[0].Share != 0 {
		t.Errorf("a share of no work is %v", got.Workers[0].Share)
	}
	got.add("b", Usage{Tasks: 2, Seconds: 1, ReceivedBytes: 10, Partitions: 5})
	got.add("a", Usage{Tasks: 1, Seconds: 1})
	got.add("b", Usage{Tasks: 4, Seconds: 2, ReceivedBytes: 20, Partitions: 3})
	got.add("b", Usage{})
	want := []Worker{{Name: "a", Share: 0.25, Tasks: 1, Seconds: 1}, {Name: "b", Share: 0.75, Tasks: 6, Seconds: 3, ReceivedBytes: 30, Partitions: 3}}
	if !reflect.DeepEqual(got.Workers, want) {
		t.Errorf("got %+v, want %+v", got.Workers, want)
	}
}

func TestALegsRoundsCountOnceAndItsBytesForEachMember(t *testing.T) {
	var got Account
	leg := func(resident, restored bool) {
		got.addLeg([]Usage{
			{Rounds: 10, RoundSeconds: 2, RoundBytes: 100, Partitions: 3, Resident: resident},
			{Rounds: 10, RoundSeconds: 9, RoundBytes: 11, Partitions: 4, Resident: resident},
		}, restored)
	}
	leg(false, false) // no one can hold the first leg's partitions already
	leg(true, true)
	leg(true, true)
	leg(false, true)
	if want := (Account{Rounds: 40, RoundSeconds: 8, RoundBytes: 444, Hits: 14, Misses: 7}); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
