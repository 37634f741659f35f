package given_test

import (
	"reflect"
	"testing"

	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/internal/given"
)

// TestEveryOptionIsRemembered fails when an option is added and not listed in Options.
func TestEveryOptionIsRemembered(t *testing.T) {
	var opts tree.Options
	eachField(reflect.ValueOf(&opts).Elem(), func(_ string, field reflect.Value) {
		switch field.Kind() {
		case reflect.Bool:
			field.SetBool(true)
		case reflect.String:
			field.SetString("%")
		case reflect.Uint8:
			field.SetUint(1)
		case reflect.Int:
			field.SetInt(1 << 20)
		case reflect.Pointer:
			field.Set(reflect.New(field.Type().Elem()))
		default:
			field.Set(reflect.MakeFunc(field.Type(), nil))
		}
	})
	root, _ := tree.Parse("", opts)
	eachField(reflect.ValueOf(given.Options(root, tree.Options{})), func(name string, field reflect.Value) {
		if field.IsZero() != (name == "CheckExpression") {
			t.Errorf("%s is %v", name, field)
		}
	})
}

func eachField(v reflect.Value, f func(name string, field reflect.Value)) {
	for i := range v.NumField() {
		switch field := v.Type().Field(i); {
		case !field.IsExported():
		case field.Type.Kind() == reflect.Struct:
			eachField(v.Field(i), f)
		default:
			f(field.Name, v.Field(i))
		}
	}
}
