package tags

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"gavel/tracker/view"
)

// FuzzRead checks that any file is either refused in a few words, or gives tags
// that are written and read back the same.
func FuzzRead(f *testing.F) {
	for _, seed := range []string{
		rows,
		"sep=;\r\nOur deck;;\r\nName;UID;Kind\r\n" +
			"\"'=Sum, of All\";04:a1:b2:c3;Card\r\nSeat 2,0;0x4 0x0 0x0 0x1;seat\r\n",
		"\xff\xfeu\x00i\x00d\x00\t\x00k\x00i\x00n\x00d\x00\t\x00n\x00a\x00m\x00e\x00\n\x00",
		"=\"04000000000001\"|card|\xd72 turn\n4.12346E+12|undo|\n",
		"uid,kind,name\nDEADBEEF,card,\"Bomb!\nDEADBEE0,piece,x\nDEADBEE1,piece,x\n",
		"DEADBEEF,card," + strings.Repeat("long ", 700),
		strings.Repeat("4", 3000) + ",undo,",
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		list, err := Read(bytes.NewReader(file), cards)
		if err != nil {
			if len(err.Error()) > 1200 {
				t.Fatalf("the error is %d bytes long: %v", len(err.Error()), err)
			}
			return
		}
		wantReadBack(t, list, cards)
	})
}

func wantReadBack(t *testing.T, list []view.Tag, cards []view.Key) {
	t.Helper()
	var written bytes.Buffer
	if err := Write(&written, list); err != nil {
		t.Fatal(err)
	}
	if again, err := Read(&written, cards); err != nil || !slices.Equal(again, list) {
		t.Fatalf("%d tags were written, and %d read back, %v", len(list), len(again), err)
	}
}

func TestALongListIsReadBack(t *testing.T) {
	var list []view.Tag
	for n := range 35_000 {
		list = append(list, view.Tag{UID: view.Key(fmt.Sprintf("04%012X", n)), Kind: view.CardTag, Name: cards[0]})
	}
	wantReadBack(t, list, cards)
}

func TestTheLongestListFitsTheLimit(t *testing.T) {
	// A card's name has up to 40 characters, of up to 4 bytes, and may need quotes and a mark.
	const longestRow = len(`04010203040506070809,card,"'"`+"\n") + 40*4
	if size := (MaxTags + 1) * longestRow; size > Limits.Size {
		t.Errorf("an export can take %d bytes", size)
	}
}
