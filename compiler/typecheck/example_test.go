package typecheck_test

import (
	"context"
	"fmt"
	"log"

	"github.com/vuelex/vuelex/compiler/typecheck"
)

func ExampleComponent() {
	const src = `<script setup lang="ts">const n = 1</script><template>{{ n.length }}</template>`
	module, err := typecheck.Component(src, typecheck.ComponentOptions{})
	if err != nil {
		log.Fatal(err)
	}
	last := module.Mappings[len(module.Mappings)-1]
	fmt.Println(module.Lang, last.Generated.In(module.Code), last.Original)
	// Output: ts n.length {57 65}
}

func ExampleRun() {
	report, err := typecheck.Run(context.Background(), typecheck.Options{Dir: "my-app"})
	if err != nil {
		log.Fatal(err)
	}
	for _, file := range report.Files {
		fmt.Println(file.Name, file.Errors.Diagnostics, file.Unchecked)
	}
}
