package app_test

import (
	"fmt"
	"net/http/httptest"
	"testing/fstest"

	"github.com/vuelex/vuelex/compiler/app"
)

func ExampleFileServer() {
	site := app.FileServer(fstest.MapFS{"index.html": {Data: []byte("the page")}}) // or an embed.FS

	for _, accepted := range []string{"text/html", "image/png"} {
		request, answer := httptest.NewRequest("GET", "/orders/7", nil), httptest.NewRecorder()
		request.Header.Set("Accept", accepted)
		site.ServeHTTP(answer, request)
		fmt.Println(accepted, answer.Code)
	}
	// Output:
	// text/html 200
	// image/png 404
}
