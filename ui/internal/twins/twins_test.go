package twins

import "testing"

func TestTheTableLeaksNothing(t *testing.T) { Check(t, 4, 100, nil) }

func TestASeatLearnsNothingOfTheOthers(t *testing.T) { CheckSeat(t, 6, 50, nil) }
