package output

import "errors"

// ErrMisnamedTable is wrapped by the error for a name that no table may have, though another output may.
var ErrMisnamedTable = errors.New("a table cannot be written")
