package phrase

import "fmt"

// Worded is an error whose message is a phrase.
type Worded interface {
	error
	Phrase() Phrase
}

// Errorf is [Of] for an error, which wraps each part that is an error. Write %w
// for those.
func Errorf(format string, parts ...any) error {
	if false {
		_ = fmt.Errorf(format, parts...) // has go vet check the calls
	}
	return &wordedError{filled{format, parts}}
}

type wordedError struct{ message filled }

func (e *wordedError) Error() string  { return e.message.String() }
func (e *wordedError) Phrase() Phrase { return &e.message }

func (e *wordedError) Unwrap() (causes []error) {
	for _, part := range e.message.parts {
		if cause, isError := part.(error); isError {
			causes = append(causes, cause)
		}
	}
	return causes
}

// OfError is an error's message. Unless the error is [Worded] it comes from
// outside the game, and is said as it is.
func OfError(err error) Phrase {
	if worded, ok := err.(Worded); ok { //nolint:errorlint // a wrapped one is only part of the message
		return worded.Phrase()
	}
	return Own(err.Error())
}
