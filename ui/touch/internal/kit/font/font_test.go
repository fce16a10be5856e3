package font

import "testing"

func TestNoTextIsDrawnAtASizeThatCutsItsTails(t *testing.T) {
	// At 15 the texture is 20 high and the baseline at 17, with 3.6 of tail to go.
	for wanted, want := range map[float32]float32{13: 13, 14.6: 14, 15: 14, 16: 16, 22: 22} {
		if got := DrawnSize(wanted); got != want {
			t.Errorf("size %v is drawn at %v, want %v", wanted, got, want)
		}
	}
}
