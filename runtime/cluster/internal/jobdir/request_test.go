package jobdir

import (
	"reflect"
	"strings"
	"testing"

	"github.com/rondo/rondo/runtime/cluster/internal/blobs"
)

func TestARequestNamesOnlyTheStoreAndItsOwnData(t *testing.T) {
	store, err := blobs.Open(t.Context(), t.TempDir(), blobs.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer store.Close()
	own, other := Dir{store, "job-1"}, Dir{store, "job-10"}
	const allowed, outside, foreign = "", "not a plain path inside the store", "another job's data"
	for key, complaint := range map[string]string{
		"graphs/edges.txt": allowed, own.Input(0): allowed,
		"../edges.txt": outside, "graphs/../../edges.txt": outside, t.TempDir(): outside, ".": outside,
		own.JobKey(own.ID) + "/../" + other.ID: outside, `..\edges.txt`: "backslash",
		other.Input(0): foreign, other.Key(Result(1, 0)): foreign, strings.ToUpper(other.Input(0)): foreign, "rondo-jobs": foreign,
	} {
		names := map[string]string{"fine": "fine", "name": key}
		for _, sent := range []Request{{Inputs: names}, {Outputs: names}} {
			if err := own.PutRequest(t.Context(), sent); err != nil {
				t.Fatal(err)
			}
			got, err := own.Request(t.Context())
			if complaint == allowed && (err != nil || !reflect.DeepEqual(got, sent)) || complaint != allowed && (err == nil || !strings.Contains(err.Error(), complaint)) {
				t.Errorf("%+v: got %+v and %v, want %q", sent, got, err, complaint)
			}
		}
	}
}
