package parquetfile

import (
	"github.com/parquet-go/parquet-go/deprecated"
	"github.com/parquet-go/parquet-go/format"

	"github.com/rondo/rondo/datasets/internal/columns"
)

// A field is a top-level column.
type field struct {
	columns.Column
	physical format.Type
	optional bool
	leaf     int // its place among a row group's chunks
}

// fieldsOf reads a schema, which lists its tree depth first.
func fieldsOf(schema []format.SchemaElement) (fields []field, leaves int, err error) {
	if len(schema) == 0 {
		return nil, 0, columns.Damaged("it has no schema")
	}
	var nested int64 // elements that are still to come inside the last field
	for _, e := range schema[1:] {
		if nested == 0 {
			fields = append(fields, field{columns.Column{Name: e.Name, Type: typeOf(e)}, e.Type.V, e.RepetitionType.V == format.Optional, leaves})
		} else {
			nested--
		}
		if nested += int64(max(e.NumChildren.V, 0)); e.NumChildren.V <= 0 && e.Type.Valid {
			leaves++
		}
	}
	if nested != 0 || len(fields) != int(schema[0].NumChildren.V) {
		return nil, 0, columns.Damaged("its schema lacks columns that it claims")
	}
	return fields, leaves, nil
}

func other(holds string) columns.Type { return columns.Type{Holds: holds} }

func typeOf(e format.SchemaElement) columns.Type {
	if e.NumChildren.V > 0 || !e.Type.Valid || e.RepetitionType.V == format.Repeated {
		return other("nested values")
	}
	t := physicalType(e)
	if t.Class == columns.Other {
		return t
	}
	switch logical := logicalType(e).(type) {
	case nil, *format.StringType, *format.EnumType, *format.JsonType:
		return t
	case *format.IntType:
		if t.Class == columns.Signed && !logical.IsSigned {
			t.Class = columns.Unsigned
		}
		return t
	case *format.DecimalType:
		if t.Class != columns.Float {
			return columns.Type{Class: columns.Decimal, Width: t.Width, Scale: int(logical.Scale), BigEndian: t.Class == columns.Bytes}
		}
	case *format.UUIDType:
		if t.Width == 16 {
			return columns.Type{Class: columns.UUID, Width: 16}
		}
	case *format.Float16Type:
		if t.Width == 2 {
			return columns.Type{Class: columns.Float, Width: 2}
		}
	case *format.DateType, *format.TimeType, *format.TimestampType:
		return other("dates or times")
	case *format.NullType:
		return columns.Type{Class: columns.Null, Width: t.Width, Holds: "only nulls"}
	}
	return other("values of another type")
}

func physicalType(e format.SchemaElement) columns.Type {
	switch e.Type.V {
	case format.Boolean:
		return columns.Type{Class: columns.Boolean, Width: 1, Holds: "booleans"}
	case format.Int32:
		return columns.Type{Class: columns.Signed, Width: 4}
	case format.Int64:
		return columns.Type{Class: columns.Signed, Width: 8}
	case format.Int96:
		return other("dates or times")
	case format.Float:
		return columns.Type{Class: columns.Float, Width: 4}
	case format.Double:
		return columns.Type{Class: columns.Float, Width: 8}
	case format.ByteArray:
		return columns.Type{Class: columns.Bytes}
	case format.FixedLenByteArray:
		if e.TypeLength.V > 0 {
			return columns.Type{Class: columns.Bytes, Width: int(e.TypeLength.V)}
		}
	}
	return other("values of another type")
}

// logicalType also reads the older annotation, which some writers give alone.
func logicalType(e format.SchemaElement) format.LogicalTypeValue {
	if e.LogicalType.Value != nil || !e.ConvertedType.Valid {
		return e.LogicalType.Value
	}
	switch e.ConvertedType.V {
	case deprecated.Uint8, deprecated.Uint16, deprecated.Uint32, deprecated.Uint64:
		return &format.IntType{}
	case deprecated.Decimal:
		return &format.DecimalType{Scale: e.Scale.V}
	case deprecated.Date, deprecated.TimeMillis, deprecated.TimeMicros, deprecated.TimestampMillis, deprecated.TimestampMicros, deprecated.Interval:
		return &format.TimeType{}
	}
	return nil
}
