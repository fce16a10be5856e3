//go:build !cgo || ci || mobile || android || ios

package fynehost

func glfwDoze() Doze { return Doze{} }
