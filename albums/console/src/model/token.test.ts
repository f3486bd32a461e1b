import assert from "node:assert/strict";
import { test } from "node:test";
import { tokenInLink, tokenInPaste } from "./token";

test("a paste can be a link or a bare token", () => {
  assert.equal(tokenInPaste(" http://127.0.0.1:50051/#token=abc.d-e_f\n"), "abc.d-e_f");
  assert.equal(tokenInPaste("abc#def"), "abc#def");
  for (const paste of ["Bearer abc", "authorization: bearer  abc"]) assert.equal(tokenInPaste(paste), "abc");
});

test("what could not be sent as a token is refused", () => {
  for (const paste of ["", "two words", "töken", "http://127.0.0.1:50051/"])
    assert.equal(tokenInPaste(paste), undefined);
});

test("a route is not a sign-in link", () => {
  assert.equal(tokenInLink("#/timeline?album=x"), undefined);
});
