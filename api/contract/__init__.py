"""What follows from the declared routes: the OpenAPI document, and the page's TypeScript types."""
