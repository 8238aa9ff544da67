package report

import (
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"github.com/rondo/rondo/datasets/points"
	"github.com/rondo/rondo/jobs/kmeans"
)

func pageOfPoints(t *testing.T, text string, k int) []byte {
	path := filepath.Join(t.TempDir(), "points.csv")
	must(t, os.WriteFile(path, []byte(text), 0o600))
	m, err := points.Read(t.Context(), []string{path}, points.Options{})
	must(t, err)
	clusters, err := kmeans.Cluster(t.Context(), m, k)
	must(t, err)
	page, err := OfClusters(Clustering{Inputs: []string{path}, Points: m, Clusters: clusters})
	must(t, err)
	return page
}

func TestClustersAreDrawnApart(t *testing.T) {
	b := open(t, pageOfPoints(t, "<b>x</b>,y\n5,5\n5,6\n6,5\n20,20\n", 2))
	b.shows("#sizes td", "3 | 75.0% | 1 | 25.0%")
	b.shows(".explorer > figure :is(.start, .end)", "<b>x</b> | y")
	b.has(`[...document.querySelectorAll("circle.hue")].map((dot, _, all) => [dot.cx.baseVal.value > 200, getComputedStyle(dot).fill == getComputedStyle(all[0]).fill])`,
		"false,true,false,true,false,true,true,false")
	b.fitsAPhone()
}

func TestOddPointsMakeASoundPicture(t *testing.T) {
	for _, text := range []string{"0\n", "3,3,3\n3,3,3\n", "1e140,0,1\n-1e140,1,0\n", "1e-139,0,0\n0,0,0\n", "1e15,1\n1e15,1.5\n"} {
		if bad := regexp.MustCompile(`.{20}(NaN|Inf).{20}`).Find(pageOfPoints(t, text, 1)); bad != nil {
			t.Errorf("%q: %s", text, bad)
		}
	}
}

func TestThePlaneIsThatOfThePrincipalComponents(t *testing.T) {
	random, all := rand.New(rand.NewPCG(1, 1)), mat.NewDense(200, 4, nil)
	var sample [][]float64
	for row := range 200 {
		a, b := 9*random.NormFloat64(), 3*random.NormFloat64()
		sample = append(sample, []float64{100 + a + b, a - b, b + random.NormFloat64(), random.NormFloat64()})
		all.SetRow(row, sample[row])
	}
	var components stat.PC
	var want mat.Dense
	components.PrincipalComponents(all, nil)
	components.VectorsTo(&want)
	for i, direction := range newPlane(sample, nil).directions {
		if cosine := mat.Dot(mat.NewVecDense(4, direction), want.ColView(i)); math.Abs(cosine) < 1-1e-9 {
			t.Errorf("component %d has the cosine %v", i+1, cosine)
		}
	}
}
