package store

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"hash/crc32"
)

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

// fields gathers a row's values for its checksum. Each text goes in with its
// length, so that no byte can pass from one value to the next unseen.
type fields []byte

func (f fields) numbers(numbers ...int64) fields {
	for _, n := range numbers {
		f = binary.LittleEndian.AppendUint64(f, uint64(n))
	}
	return f
}

func (f fields) texts(texts ...string) fields {
	for _, text := range texts {
		f = append(f.numbers(int64(len(text))), text...)
	}
	return f
}

// sum is the CRC-32C, as SQLite holds it.
func (f fields) sum() int64 { return int64(crc32.Checksum(f, castagnoli)) }

// sealedSize is the size of a file that is overwritten in place: one sector.
const sealedSize = 512

// seal writes a value as a line of JSON behind its checksum, padded to sealedSize.
func seal[T any](value T) []byte {
	text := fmt.Appendf(nil, "%-*s\n", sealedSize-len("01234567 \n"), Encode(value))
	return fmt.Appendf(nil, "%08x %s", fields(text).sum(), text)
}

// unseal reads what seal wrote, and reports whether it is whole.
func unseal[T any](file []byte) (value T, whole bool) {
	sum, text, _ := bytes.Cut(file, []byte(" "))
	whole = string(sum) == fmt.Sprintf("%08x", fields(text).sum()) && json.Unmarshal(text, &value) == nil
	return value, whole
}
