package records

import "testing"

type visit struct {
	Seconds float64 `optional:"true"`
	Page    string  `also:"URL|Address"`
	Agent   []byte  `optional:"true" also:"Browser"`
}

func TestOtherNamesAndOptionalColumnsInText(t *testing.T) {
	read[visit](t, Options{}, "Visits\naddress;browser;seconds\n/a;;1,5\n").has(t, visit{1.5, "/a", []byte{}})
	read[visit](t, Options{}, "Address\tURL\n/a\tsay \"b\n").has(t, visit{Page: `say "b`})
	read[visit](t, Options{}, "id,url,page\n1,/a,/b\n").has(t, visit{Page: "/b"})
	read[visit](t, Options{}, "id,agent\n1,curl\n").fails(t, `no header has the column "Page"`)
	read[visit](t, Options{}, "page,seconds\n/a,\n/b,2\n").skips(t, 1, `column 2 ("seconds")`)
}

func TestOtherNamesAndOptionalColumnsInParquet(t *testing.T) {
	type stored struct{ Browser, URL string }
	path := save(t, t.TempDir(), "f.parquet", parquetOf(t, []stored{{"curl", "/a"}}))
	readAll(t.Context(), Of[visit](Options{}, path)).has(t, visit{0, "/a", []byte("curl")})
}

func TestOptionalTagsThatCannotWork(t *testing.T) {
	read[struct {
		A string `optional:"true"`
	}](t, Options{}, "a\n").fails(t, "must not be optional")
	read[struct {
		A string `optional:"maybe"`
	}](t, Options{}, "a\n").fails(t, "true or false")
	read[struct {
		A string `column:"1" also:"b"`
	}](t, Options{}, "a\n").fails(t, "are for names")
}
