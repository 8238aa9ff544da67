package delimited

import (
	"fmt"
	"strings"
	"testing"

	"github.com/rondo/rondo/datasets/internal/rows"
)

func expectWarning(t *testing.T, text string, o Options, threads int, starts string, phrases ...string) {
	t.Helper()
	_, sum, err := read(t, text, o, threads)
	if err != nil || len(sum.Warnings) != 1 || !strings.HasPrefix(sum.Warnings[0], starts) {
		t.Fatalf("%.200q gave %q, %v; want one warning, %s", text, sum.Warnings, err, starts)
	}
	for _, phrase := range phrases {
		if !strings.Contains(sum.Warnings[0], phrase) {
			t.Errorf("%s\nlacks %q", sum.Warnings[0], phrase)
		}
	}
}

func TestOtherNamesAmongIntegers(t *testing.T) {
	for _, c := range []struct {
		text, starts string
		rows         int
	}{
		{"1\t2\n#87\t5\n2\t1\n", `f:2: "#87"`, 1},
		{"1 2\n2 1\n1 3\n#comment here\n% foo\n", `f:4: "#comment"`, 2},
		{"# note\nsource,target\n1,2.0\n2,3.0\n", `f:3: "2.0"`, 2},
		{"from,to\n1.0,2\n2.0,3\n", `f:2: "1.0"`, 2},
		{"from,to\n99999,1e+05\n100000,NA\nNA,99999\n", `f:2: "1e+05"`, 3},
		{"1\t2\n2\t\\N\n3\t\\N\n4\t\\N\n2\t1\n", `f:2: "\\N"`, 3},
		{"src,dst\n---,---\n1,2\n2,1\n", `f:2: "---"`, 1},
		{"src dst\n1 2\n2 3\n(2 rows)\n", `f:4: "(2"`, 1},
		{"from,to\n1,a\n2,b\nNULL,c\n", `f:4: "NULL"`, 1},
	} {
		expectWarning(t, c.text, Options{}, 1, c.starts, fmt.Sprintf("such a name: %d)", c.rows), "remove the row")
	}
	expectEdges(t, "1 1.0\n+1 -1\n1e0 1\n", Options{}, 1, []string{"1>1.0", "+1>-1", "1e0>1"})
	runEdgeCases(t, []edgeCase{
		{"ids and titles", "from,to\n1,Up\n2,1984\n3,Jaws\n", Options{}, "1>Up + 2>1984 + 3>Jaws"},
		{"ids and fractions", "from,to\n1,1.0\n2,0.5\n", Options{}, "1>1.0 + 2>0.5"},
		{"no integers", "from,to\n1.5,2.5\n", Options{}, "1.5>2.5"},
		{"signs and zeros", "1 2\n-1 007\n2 1\n", Options{}, "1>2 + -1>007 + 2>1"},
	})
}

func TestFirstOtherNameOnAnyThreads(t *testing.T) {
	const row = "1234567\t7654321\n"
	perBlock := rows.BlockBytes / len(row)
	for _, good := range []int{perBlock - 1, perBlock, 3*perBlock + 1} {
		text := "# note\n" + strings.Repeat(row, good) + "z\t1\n" + strings.Repeat(strings.Repeat(row, perBlock/2)+"1\ta\n", 8)
		for _, threads := range []int{1, 2, 8} {
			expectWarning(t, text, Options{}, threads, fmt.Sprintf(`f:%d: "z"`, good+2), "such a name: 9)")
		}
	}
}

func TestFirstColumnThatIsNoEnd(t *testing.T) {
	for _, text := range []string{
		"id,user_id,friend_id\n1,10,20\n",
		"Index,user,friend,weight\n0,a,b,2\n",
		"created_at,user_id,friend_id\n1577836800,10,20\n",
		"when,user_id,friend_id\n2020-01-31T10:00:00Z,10,20\n",
		"Tag;von;nach\n31.01.2020;10;20\n",
	} {
		_, _, err := read(t, text, Options{}, 1)
		expectFault(t, err, 1, "which column is the source", "--source and --target")
		if _, _, err := read(t, text, Options{Source: "2", Target: "3"}, 1); err != nil {
			t.Error(err)
		}
	}
	runEdgeCases(t, []edgeCase{
		{"two columns", "id,friend\n1,2\n", Options{}, "1>2"},
		{"a weight", "id,friend_id,weight\n1,2,3\n", Options{}, "1>2"},
		{"a weight by flag", "id,friend_id,calls\n1,2,3\n", Options{Weight: "calls"}, "1>2=3"},
		{"dates and fractions", "id,friend_id,since,share\n1,2,2020-01-01,0.5\n", Options{}, "1>2"},
		{"a source by flag", "id,parent,depth\n1,2,3\n", Options{Source: "id"}, "1>2"},
	})
}

func TestUsualWordsInColumnNames(t *testing.T) {
	runEdgeCases(t, []edgeCase{
		{"first word", "to_user_id,from_user_id\nb,a\n", Options{}, "a>b"},
		{"last word", "id,Domain Target,Domain Source\n1,b,a\n", Options{}, "a>b"},
		{"capitals", "targetDomain,sourceDomain\nb,a\n", Options{}, "a>b"},
		{"several pairs", "dst_port,dst_ip,src_port,src_ip\n80,b,81,a\n", Options{}, "a>b"},
		{"whole names first", "from_city,to_city,dst,src\nx,y,b,a\n", Options{}, "a>b"},
		{"unlike rests", "user,friend,to_city,from_school\n1,2,3,4\n", Options{}, "1>2"},
		{"parts of words", "tomato,frommato\n1,2\n", Options{}, "1>2"},
		{"spans of time", "user,friend,valid_from,valid_to\n1,2,2019,2020\n", Options{}, "1>2"},
	})
}

func TestAPairOfWordsMayOnlyDescribeTheEnds(t *testing.T) {
	const cities = "user,friend,from_city,to_city\na,b,x,y\n"
	for _, o := range []Options{{}, {Source: "user"}} {
		_, _, err := read(t, cities, o, 1)
		expectFault(t, err, 1, `"user" and "friend", or "from_city" and "to_city"`, "--source and --target")
	}
	_, _, err := read(t, "id,user,from_city,friend,to_city\n1,a,x,b,y\n", Options{}, 1)
	expectFault(t, err, 1, `"user" and "friend"`)
	runEdgeCases(t, []edgeCase{
		{"calls", "caller,callee,from_city,to_city\na,b,x,y\n", Options{}, "a>b"},
		{"both flags", cities, Options{Source: "user", Target: "friend"}, "a>b"},
		{"a flag that agrees", cities, Options{Source: "from_city"}, "x>y"},
		{"one other column", "id,timestamp,protocol,src_ip,dst_ip\n1,2,tcp,a,b\n", Options{}, "a>b"},
		{"others after them", "from_user,to_user,city,kind\na,b,x,y\n", Options{}, "a>b"},
	})
}

func TestRowNames(t *testing.T) {
	runEdgeCases(t, []edgeCase{
		{"R's default", "\"from\" \"to\"\n\"1\" \"a\" \"b\"\n\"2\" \"b\" \"c\"\n", Options{}, "a>b + b>c"},
		{"some rows", "\"to\"\t\"from\"\t\"w\"\n\"7\"\t2\t1\t4\n\"3\"\t3\t2\t5\n", Options{Weight: "w"}, "1>2=4 + 2>3=5"},
	})
	const unquoted = "from\tto\tw\n1\ta\tb\t4\n2\tb\tc\t5\n"
	_, _, err := read(t, unquoted, Options{Weight: "w"}, 1)
	expectFault(t, err, 1, "row name", "--source 2 --target 3 --weight 4")
	expectEdges(t, unquoted, Options{Source: "2", Target: "3", Weight: "4"}, 1, []string{"a>b=4", "b>c=5"})
}

func TestOtherKindsOfText(t *testing.T) {
	for _, c := range []struct {
		text string
		line int64
		says string
	}{
		{"1 2\n2 3 1\n", 2, "--format adjacency"},
		{"1,2,3\n2\n", 2, "--format adjacency"},
		{"3 3 2\n1 2\n2 3\n", 2, "--format mtx"},
		{"node\trank\n1\t0.5\n", 1, "header of a result"},
		{"node,rank,label\n1,0.5,a\n", 1, "--source and --target"},
		{" src | dst \n-----+-----\n   1 |   2\n(1 row)\n", 2, "psql --csv"},
		{"+-----+-----+\n| src | dst |\n+-----+-----+\n|   1 |   2 |\n+-----+-----+\n", 1, "mysql --batch"},
		{"src|dst\n1|2\n(1 row)\n", 3, "count of rows"},
		{"src dst\n1 2\n2 3\n\n(2 rows affected)\n", 5, "count of rows"},
		{"1\t2\n2\t1\n#note\n", 3, `start it with "# "`},
	} {
		_, _, err := read(t, c.text, Options{}, 1)
		expectFault(t, err, c.line, c.says)
	}
	const matrix = "% note\n3 3 2\n1 2 1\n2 3 1\n"
	expectWarning(t, matrix, Options{}, 1, `f:2: "3 3 2"`, "--format mtx")
	runEdgeCases(t, []edgeCase{
		{"a size that is an edge", matrix, Options{Header: HeaderNo}, "3>3 + 1>2 + 2>3"},
		{"another count of rows", matrix + "1 3 1\n", Options{}, "3>3 + 1>2 + 2>3 + 1>3"},
		{"a node outside the size", "1 1 1\n1 2 1\n", Options{}, "1>1 + 1>2"},
		{"a result with flags", "node,rank\na,b\n", Options{Source: "node", Target: "rank"}, "a>b"},
		{"a rule inside quotes", "from,to,note\na,b,\"x\n--+--\n1 | 2\"\n", Options{}, "a>b"},
	})
}
