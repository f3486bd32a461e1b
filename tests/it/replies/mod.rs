//! Replies, from a worker's call to what the customer sees, on every kind of source.

use crate::{
    stand_ins::{Kind, Shop},
    support::Database,
};

#[tokio::test]
async fn every_kind_of_customer_gets_a_turn() {
    let shop = Shop::open(Database::Sqlite, &Kind::ALL, "").await;
    for chat in Kind::ALL.map(|kind| shop.chat(kind)) {
        chat.says("Are you open?").await;
        assert_eq!(shop.turn(&chat).await.messages[0].text, "Are you open?");
    }
}
