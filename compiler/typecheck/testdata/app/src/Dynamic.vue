<!-- @fallthroughAttributes true -->
<template><component :is="'a'" /></template>
